package io.leaderboard.internal.engine.read;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.Build;
import io.leaderboard.internal.catalog.Floors;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.value.Nanos;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs reads against the store. If a table is being replaced during a read, the read helps to finish the replacement
 * and starts again.
 */
public final class LiveRunner implements Reads.Runner {
    private static final int MAX_ATTEMPTS = 16;

    private final ShardSet shardSet;
    private final Format format;
    private final Function<Instant, Table> tableAt;
    private final @Nullable AtomicLong pinnedEdition;
    private final boolean hurried;

    private LiveRunner(
            ShardSet shardSet, Function<Instant, Table> tableAt, @Nullable AtomicLong pinnedEdition, boolean hurried) {
        this.shardSet = shardSet;
        this.format = Format.of(shardSet.board());
        this.tableAt = tableAt;
        this.pinnedEdition = pinnedEdition;
        this.hurried = hurried;
    }

    /** Returns a runner that passes the time of each read to {@code tableAt} to choose the table. */
    public static LiveRunner of(ShardSet shardSet, Function<Instant, Table> tableAt) {
        return new LiveRunner(shardSet, tableAt, null, false);
    }

    /** Returns a runner whose reads fail if the table is replaced between them. */
    public static Reads.Runner pinnedTo(ShardSet shardSet, Table table) {
        return of(shardSet, now -> table).pinned();
    }

    public Reads reads() {
        return new Reads(format, this);
    }

    @Override
    public Reads.Runner pinned() {
        Table table = tableAt.apply(shardSet.board().now()).as(Table.Role.READ_FROM_PRIMARY);
        return new LiveRunner(shardSet, now -> table, new AtomicLong(StoredSource.ANY_EDITION), false);
    }

    @Override
    public Reads.Runner hurried() {
        return new LiveRunner(shardSet, tableAt, pinnedEdition, true);
    }

    @Override
    public <T> CompletableFuture<T> run(Function<Reader, CompletableFuture<T>> read) {
        Instant now = shardSet.board().now();
        return attempt(read, tableAt.apply(now), now, null, 1);
    }

    private <T> CompletableFuture<T> attempt(
            Function<Reader, CompletableFuture<T>> read,
            Table table,
            Instant now,
            StoredSource.@Nullable EditionsDiffer before,
            int number) {
        return once(read, now, StoredSource.ANY_EDITION).exceptionallyCompose(failure -> {
            if (!(Futures.unwrap(failure) instanceof StoredSource.EditionsDiffer mixed)) {
                return failedFuture(failure);
            }
            if (before != null && before.older == mixed.older && before.newer == mixed.newer) {
                // The same two editions were seen again, so this is no replacement. The table is being purged,
                // or a shard has lost its data.
                return once(read, now, StoredSource.MIXED_EDITIONS);
            }
            if (number == MAX_ATTEMPTS) {
                throw new LeaderboardException(shardSet + " was replaced " + number + " times during one read");
            }
            return Build.find(shardSet, table)
                    .thenCompose(found ->
                            found.filter(Build::isCommitted).map(Build::finish).orElseGet(Futures::done))
                    .thenCompose(ignored -> attempt(read, table, now, mixed, number + 1));
        });
    }

    private <T> CompletableFuture<T> once(
            Function<Reader, CompletableFuture<T>> read, Instant now, long expectedEdition) {
        return shardSet.following(shards -> {
            Table table = tableAt.apply(now);
            return readFrom(new StoredSource(shardSet, shards, table, expectedEdition, !hurried), read, table, now);
        });
    }

    private <T> CompletableFuture<T> readFrom(
            StoredSource source, Function<Reader, CompletableFuture<T>> read, Table table, Instant now) {
        CompletableFuture<T> result = format.decays()
                ? new Floors(shardSet)
                        .frozenAt(table.view())
                        .thenCompose(
                                frozen -> read.apply(new Reader(source, format.at(Nanos.of(frozen.orElse(now))), now)))
                : read.apply(new Reader(source, format, now));
        AtomicLong pinned = pinnedEdition;
        if (pinned == null) {
            return result;
        }
        return result.thenApply(value -> {
            long edition = source.edition();
            if (edition >= 0 && !pinned.compareAndSet(StoredSource.ANY_EDITION, edition) && pinned.get() != edition) {
                throw new LeaderboardException("the ranking of " + shardSet
                        + " was replaced or purged while it was being streamed; start again");
            }
            return value;
        });
    }
}
