package io.leaderboard.internal.engine.submissions;

import static java.util.Objects.requireNonNull;

import io.leaderboard.LoggedSubmission;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.Shards;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.MemberLog;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.Limits;
import io.leaderboard.internal.value.MemberHash;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads and replaces the logs of a shard set's members. */
public record MemberLogs(ShardSet shardSet) {
    private static final int MEMBERS_AT_ONCE = 128;
    private static final int MAX_TRIES = 50;

    /** Returns the entries that have not run out, newest first. */
    public CompletableFuture<List<LoggedSubmission>> submissions(String member) {
        byte[] id = Limits.memberBytes(member);
        return read(id).thenApply(log -> {
            Definition definition = shardSet.board().definition();
            List<LoggedSubmission> all = new ArrayList<>();
            log.entries().forEach(entry -> all.add(ShownSubmission.of(entry, definition)));
            Collections.reverse(all);
            return Collections.unmodifiableList(all);
        });
    }

    /** Returns a member's log without the entries that have run out. Fails if the board keeps no logs. */
    CompletableFuture<MemberLog> read(byte[] member) {
        Board board = shardSet.board();
        // Another instance may have switched the logs on.
        return (board.definition().logKept() == null ? board.known().confirmAlive() : Futures.done())
                .thenCompose(ignored -> {
                    if (board.definition().logKept() == null) {
                        throw new IllegalStateException("board '" + board.name()
                                + "' keeps no log of submissions. Switch one on with BoardChange.keepSubmissions");
                    }
                    return readFirst(List.of(member));
                })
                .thenApply(logs -> {
                    MemberLog log = logs.get(0);
                    int old = log.countOlder(keptSince().toEpochMilli());
                    return log.with(log.entries().subList(old, log.entries().size()), Math.max(0, log.sealed() - old));
                });
    }

    Instant keptSince() {
        return shardSet.board()
                .clockCheck()
                .reached()
                .minus(requireNonNull(shardSet.board().definition().logKept()));
    }

    /** Gives the logs of these members to an action, in pieces of bounded size. It leaves out none. Blocks. */
    public void forEachPiece(List<byte[]> members, Consumer<List<MemberLog>> action) {
        int shards = shardSet.shards().list().size();
        for (List<byte[]> own : members.stream()
                .collect(Collectors.groupingBy(member -> MemberHash.shardOf(member, shards)))
                .values()) {
            for (int from = 0; from < own.size(); ) {
                List<MemberLog> logs =
                        Futures.await(readFirst(own.subList(from, Math.min(own.size(), from + MEMBERS_AT_ONCE))));
                action.accept(logs);
                from += logs.size();
            }
        }
    }

    /**
     * Replaces the logs of these members by what a function makes of them, unless it returns nothing. It gives up on a member that writes
     * faster than its log can be replaced, because that log soon has only new entries anyway. Blocks.
     */
    public void change(List<byte[]> members, Function<MemberLog, Optional<MemberLog>> change) {
        List<byte[]> left = members;
        for (int tries = 0; tries < MAX_TRIES && !left.isEmpty(); tries++) {
            List<byte[]> again = new ArrayList<>();
            forEachPiece(left, logs -> {
                List<Write> writes = logs.stream()
                        .flatMap(log -> change.apply(log).stream())
                        .map(Write::ofLog)
                        .toList();
                List<Ack> acks = Futures.awaitWrite(shardSet.writer().apply(writes));
                IntStream.range(0, acks.size())
                        .filter(i -> !acks.get(i).isApplied())
                        .forEach(i -> again.add(writes.get(i).member()));
            });
            left = again;
        }
    }

    /** Removes the logs of these members. Blocks. */
    public void erase(List<String> members) {
        if (shardSet.board().definition().logKept() != null) {
            change(
                    members.stream().map(Limits::memberBytes).toList(),
                    log -> Optional.of(log.with(List.of(), 0).forced())
                            .filter(any -> !log.entries().isEmpty()));
        }
    }

    /** Reads the first member's log, and those of some members after it that are on the same shard. */
    private CompletableFuture<List<MemberLog>> readFirst(List<byte[]> members) {
        return shardSet.shards().following(shards -> {
            Shard home = Shards.homeOf(members.get(0), shards);
            List<byte[]> own = members.stream()
                    .takeWhile(member -> Shards.homeOf(member, shards).id().equals(home.id()))
                    .toList();
            return shardSet.ask(home, shard -> shardSet.store().logs(shard, own))
                    .thenApply(found -> found.orElseGet(() -> own.stream()
                            .map(member -> new MemberLog(member, List.of(), 0, new byte[0]))
                            .toList()));
        });
    }
}
