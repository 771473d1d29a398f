package io.leaderboard.redis.internal.connection;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.lettuce.core.api.StatefulRedisConnection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Asks a primary how many replicas follow it, with {@code INFO}, or with {@code WAIT} for a user who may not run that.
 * A replica that has stopped confirming stays connected for a minute, and must not be counted again in that time.
 */
final class ReplicaCount {
    private static final Pattern ONLINE = Pattern.compile("(?m)^slave\\d+:.*state=online,offset=(\\d+)");
    private static final Pattern OFFSET = Pattern.compile("(?m)^master_repl_offset:(\\d+)");
    private static final Pattern ROLE = Pattern.compile("(?m)^role:(\\w+)");
    private static final long CONNECTED_FOR = TimeUnit.MINUTES.toNanos(1);

    /** Sentinel can list a dead replica as healthy for a second after it was given up. */
    private static final long LISTED_FOR = TimeUnit.SECONDS.toNanos(2);

    private static final int MORE_THAN_ANY = 1_000;
    private static final long FIRST_WAIT_MILLIS = 200;

    private final Primary primary;
    private volatile boolean withoutInfo;
    private volatile @Nullable Throwable refusal;
    private boolean distrusting;
    private long distrustedAt = System.nanoTime() - LISTED_FOR;
    private int trusted;
    private int lastAnswer;
    private long lastOffset;

    ReplicaCount(Primary primary) {
        this.primary = primary;
    }

    @Nullable
    Throwable refusal() {
        return refusal;
    }

    /** Notes that only this many replicas still confirm writes. */
    synchronized void distrust(int confirming) {
        distrusting = true;
        distrustedAt = System.nanoTime();
        trusted = confirming;
        lastOffset = Long.MAX_VALUE;
    }

    /** Returns whether a number from any other source may include a replica that has stopped confirming. */
    synchronized boolean isDistrusting() {
        return distrusting || System.nanoTime() - distrustedAt < LISTED_FOR;
    }

    /** @param newSocket whether the connection may lead to another server than at the last count */
    CompletableFuture<Integer> count(NodeConnection connection, boolean newSocket) {
        if (withoutInfo && !newSocket) {
            return byWait(false);
        }
        return connection
                .direct()
                .thenCompose(server -> server.async()
                        .info("replication")
                        .exceptionallyCompose(
                                failure -> Failures.isRefusal(failure) ? completedFuture("") : failedFuture(failure))
                        .thenCompose(info -> {
                            Matcher role = ROLE.matcher(info);
                            withoutInfo = !role.find();
                            if (withoutInfo) {
                                return byWait(true);
                            }
                            if (!role.group(1).equals("master")) {
                                throw new RoleCheck.NotPrimary();
                            }
                            int count = inStep(info);
                            if (count == 0) {
                                refusal = null;
                                return completedFuture(0);
                            }
                            return ask(server, 0, 0).thenApply(ignored -> count);
                        }));
    }

    /** While a replica is distrusted, only those count that have reached the offset of the previous count. */
    private synchronized int inStep(String info) {
        List<Long> offsets = ONLINE.matcher(info)
                .results()
                .map(line -> Long.valueOf(line.group(1)))
                .toList();
        long reached = offsets.stream()
                .filter(offset -> !distrusting || offset >= lastOffset)
                .count();
        Matcher own = OFFSET.matcher(info);
        lastOffset = own.find() ? Long.parseLong(own.group(1)) : 0;
        distrusting = reached < offsets.size();
        return (int) reached;
    }

    /**
     * Up to Redis 7.0, a {@code WAIT} counts the replicas that have all that was written before its connection's previous
     * command. They report that once a second, so only the first count on a connection has to ask them and wait.
     */
    private CompletableFuture<Integer> byWait(boolean first) {
        return primary.spare(first)
                .thenCompose(spare -> first ? ask(spare, MORE_THAN_ANY, FIRST_WAIT_MILLIS) : ask(spare, 0, 0))
                .thenApply(this::withoutDistrusted);
    }

    private synchronized int withoutDistrusted(int connected) {
        distrusting &=
                connected >= lastAnswer && connected > trusted && System.nanoTime() - distrustedAt < CONNECTED_FOR;
        lastAnswer = connected;
        return distrusting ? trusted : connected;
    }

    private CompletableFuture<Integer> ask(StatefulRedisConnection<byte[], byte[]> server, int replicas, long millis) {
        return server.async()
                .waitForReplication(replicas, millis)
                .toCompletableFuture()
                .thenApply(count -> {
                    refusal = null;
                    return count.intValue();
                })
                .exceptionallyCompose(failure -> {
                    if (!Failures.isRefusal(failure)) {
                        return failedFuture(failure);
                    }
                    refusal = Futures.unwrap(failure);
                    return completedFuture(0);
                });
    }
}
