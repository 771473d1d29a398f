package io.leaderboard.redis.internal.batch;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.StoreException;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.internal.spi.Edge;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.redis.internal.loss.SeenShards;
import io.leaderboard.redis.internal.script.Feature;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.Scripts;
import io.leaderboard.redis.internal.script.TableFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The reply of {@code reading.lua}, with which that of every read begins. */
public final class ReadFormat {
    private ReadFormat() {}

    /** Makes a call, and again if its reply is older than what the store has seen, once it is clear whether data was lost. */
    public static CompletableFuture<List<Object>> notOlderThanSeen(
            Scripts scripts,
            SeenShards seen,
            Shard shard,
            LongSupplier deadline,
            Supplier<CompletableFuture<List<Object>>> call) {
        long lowestVersion = seen.lowestVersion(shard);
        return call.get().thenCompose(reply -> {
            if (reply.isEmpty()) {
                return completedFuture(reply);
            }
            if (version(reply) >= lowestVersion) {
                seen.showed(shard, version(reply));
                return completedFuture(reply);
            }
            if (System.nanoTime() - deadline.getAsLong() > 0) {
                throw new StoreException(
                        StoreException.Reason.UNAVAILABLE,
                        scripts.connections().address() + " answers with older data than it has acknowledged");
            }
            return seen.answeredBehind(shard, version(reply))
                    .thenCompose(ignored -> notOlderThanSeen(scripts, seen, shard, deadline, call));
        });
    }

    static <T> Optional<Answer<T>> answer(List<Object> reply, T value) {
        return Optional.of(new Answer<>(value, Replies.number(reply, 0), Replies.number(reply, 2) > 0));
    }

    static long size(List<Object> reply) {
        return Replies.number(reply, 1);
    }

    static long version(List<Object> reply) {
        return Replies.number(reply, 3);
    }

    static @Nullable Edge edge(List<Object> reply) {
        return edge(Replies.bytes(reply, 4), Replies.number(reply, 5));
    }

    static @Nullable Edge edge(byte[] position, long ahead) {
        return position.length == 0 ? null : new Edge(new Position(position), ahead);
    }

    static int headerLength(TableFormat format) {
        return format.has(Feature.TOP) ? 6 : 4;
    }

    /** Reads the reply of {@code scan.lua}. */
    public static Optional<Answer<Scan>> scan(List<Object> reply, TableFormat format) {
        if (reply.isEmpty()) {
            return Optional.empty();
        }
        int at = headerLength(format);
        List<?> pairs = Replies.list(reply, at + 1);
        List<Position> positions = new ArrayList<>(pairs.size() / 2);
        for (int i = 0; i < pairs.size(); i += 2) {
            positions.add(format.encoding().found(pairs.get(i + 1), Replies.bytes(pairs, i)));
        }
        if (format.has(Feature.METADATA)) {
            addMetadata(positions, Replies.list(reply, at + 2));
        }
        return answer(reply, new Scan(positions, Replies.text(reply, at)));
    }

    /** Reads what {@code states.lua} has put at an index. A member that is not ranked gets null. */
    static List<@Nullable Position> states(List<Object> reply, int at, List<byte[]> members, TableFormat format) {
        byte[] states = Replies.bytes(reply, at);
        List<?> absent = Replies.list(reply, at + 1);
        List<@Nullable Position> found = new ArrayList<>(members.size());
        for (int i = 0, from = 0, skipped = 0; i < members.size(); i++) {
            if (skipped < absent.size() && Replies.number(absent, skipped) == i) {
                skipped++;
                found.add(null);
            } else {
                int end = format.encoding().endOfState(states, from);
                found.add(format.encoding().found(states, from, end, members.get(i)));
                from = end + 1;
            }
        }
        if (format.has(Feature.METADATA)) {
            addMetadata(found, Replies.list(reply, at + 2));
        }
        return found;
    }

    static void addMetadata(List<@Nullable Position> positions, List<?> texts) {
        for (int i = 0; i < texts.size(); i++) {
            Position position = positions.get(i);
            positions.set(i, position == null ? null : position.withMetadata(Replies.text(texts, i)));
        }
    }
}
