package io.leaderboard.redis.internal.batch;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.StoreException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.Slice;
import io.leaderboard.redis.internal.loss.SeenShards;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.EncodingFormat;
import io.leaderboard.redis.internal.script.Invocation;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Pipeline;
import io.leaderboard.redis.internal.script.Scripts;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One read of a table, within one deadline. It tries plain commands where they can answer, and otherwise the script. */
final class TableRead {
    private final Scripts scripts;
    private final Keys keys;
    private final SeenShards seen;
    private final Shard shard;
    private final Table table;
    private final long deadline;
    private final AtomicLong waited = new AtomicLong();

    TableRead(Scripts scripts, Keys keys, SeenShards seen, Shard shard, Table table, long deadline) {
        this.seen = seen;
        this.scripts = scripts;
        this.keys = keys;
        this.shard = shard;
        this.table = table;
        this.deadline = deadline;
    }

    CompletableFuture<Optional<Answer<List<Slice>>>> slices(List<Query> queries) {
        Supplier<CompletableFuture<Optional<Answer<List<Slice>>>>> script =
                () -> script(ReadFormat.queries(keys, shard, table, queries))
                        .thenApply(reply -> ReadFormat.slices(reply, shard, queries));
        if (needsScript() || queries.size() != 1 || !PlainRead.canAnswer(queries.get(0))) {
            return script.get();
        }
        PlainRead plain = new PlainRead(keys.of(shard.id()), shard, table);
        return first(plain.range(queries.get(0)), reply -> plain.slice(reply, queries.get(0)), script);
    }

    /** Returns a position or null for each member. */
    CompletableFuture<Optional<Answer<List<@Nullable Position>>>> positions(List<byte[]> members) {
        Supplier<CompletableFuture<Optional<Answer<List<@Nullable Position>>>>> script =
                () -> script(ReadFormat.members(keys, shard, table, members))
                        .thenApply(reply -> ReadFormat.positions(reply, shard, members));
        if (needsScript()) {
            return script.get();
        }
        PlainRead plain = new PlainRead(keys.of(shard.id()), shard, table);
        return first(plain.lookUp(members), reply -> plain.positions(reply, members), script);
    }

    /** Returns the nanoseconds that the read has queued for a server that was answering. */
    long waited() {
        return waited.get();
    }

    /** A window's reader must know whether it is behind, and a score must come with its own metadata. A proxy may send plain reads to a replica. */
    private boolean needsScript() {
        return table.window() != null || shard.rules().metadata() || table.role() == Table.Role.READ_FROM_PRIMARY;
    }

    private <T> CompletableFuture<Optional<T>> first(
            Pipeline commands,
            Function<List<Object>, @Nullable T> parse,
            Supplier<CompletableFuture<Optional<T>>> otherwise) {
        long lowestVersion = seen.lowestVersion(shard);
        return run(new Invocation(scripts, commands, deadline))
                .exceptionallyCompose(
                        failure -> isRefusal(failure) ? completedFuture(List.of()) : failedFuture(failure))
                .thenCompose(reply -> {
                    T answer = parse.apply(reply);
                    if (answer == null || PlainRead.version(reply) < lowestVersion) {
                        return otherwise.get();
                    }
                    seen.showed(shard, PlainRead.version(reply));
                    return completedFuture(Optional.of(answer));
                });
    }

    private static boolean isRefusal(Throwable failure) {
        return Futures.unwrap(failure) instanceof StoreException store
                && store.reason() == StoreException.Reason.REFUSED;
    }

    /** An answer that is older than what the store has seen is asked for again, once it is clear whether data was lost. */
    private CompletableFuture<List<Object>> script(Args args) {
        long lowestVersion = seen.lowestVersion(shard);
        return run(new Invocation(scripts, EncodingFormat.of(shard).scripts().read(), args, deadline + waited(), false))
                .thenCompose(reply -> {
                    if (reply.isEmpty()) {
                        return completedFuture(reply);
                    }
                    long version = ReadFormat.version(reply);
                    if (version >= lowestVersion) {
                        seen.showed(shard, version);
                        return completedFuture(reply);
                    }
                    if (System.nanoTime() - deadline - waited() > 0) {
                        throw new StoreException(
                                StoreException.Reason.UNAVAILABLE,
                                scripts.connections().address() + " answers with older data than it has acknowledged");
                    }
                    return seen.answeredBehind(shard, version).thenCompose(ignored -> script(args));
                });
    }

    private CompletableFuture<List<Object>> run(Invocation call) {
        return call.start().thenApply(reply -> {
            waited.addAndGet(call.waited());
            return reply;
        });
    }
}
