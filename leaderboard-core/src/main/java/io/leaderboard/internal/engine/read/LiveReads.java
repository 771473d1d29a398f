package io.leaderboard.internal.engine.read;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.Build;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.read.StoredSource.EditionsDiffer;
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
public final class LiveReads extends Reads {
    private static final int MAX_ATTEMPTS = 16;

    private final ShardSet shardSet;
    private final Function<Instant, Table> tableAt;
    private final @Nullable AtomicLong pinnedEdition;
    private final boolean hurried;

    private LiveReads(
            ShardSet shardSet, Function<Instant, Table> tableAt, @Nullable AtomicLong pinnedEdition, boolean hurried) {
        super(Format.of(shardSet.board()));
        this.shardSet = shardSet;
        this.tableAt = tableAt;
        this.pinnedEdition = pinnedEdition;
        this.hurried = hurried;
    }

    /** Returns reads that pass their time to {@code tableAt} to choose the table. */
    public static Reads of(ShardSet shardSet, Function<Instant, Table> tableAt) {
        return new LiveReads(shardSet, tableAt, null, false);
    }

    /** The reads fail if the table is replaced between them. */
    @Override
    public Reads onCurrentRanking() {
        Table table = tableAt.apply(shardSet.board().now()).as(Table.Role.READ_FROM_PRIMARY);
        return new LiveReads(shardSet, now -> table, new AtomicLong(StoredSource.ANY_EDITION), false);
    }

    @Override
    public Reads hurried() {
        return new LiveReads(shardSet, tableAt, pinnedEdition, true);
    }

    @Override
    public <T> CompletableFuture<T> run(Function<Reader, CompletableFuture<T>> read) {
        return attempt(read, shardSet.board().now(), StoredSource.ANY_EDITION, null, 1);
    }

    private <T> CompletableFuture<T> attempt(
            Function<Reader, CompletableFuture<T>> read,
            Instant now,
            long edition,
            @Nullable EditionsDiffer before,
            int number) {
        CompletableFuture<T> answer = shardSet.shards().following(shards -> {
            Table table = tableAt.apply(now);
            StoredSource source = new StoredSource(shardSet, shards, table, edition, !hurried);
            CompletableFuture<T> result = format.decays()
                    ? shardSet.floors()
                            .frozenAt(table.view())
                            .thenCompose(frozen ->
                                    read.apply(new Reader(source, format.at(Nanos.of(frozen.orElse(now))), now)))
                    : shardSet.board().ranksTeams()
                            ? Followed.dated(new Reader(source, format, now), shardSet, table)
                                    .thenCompose(read)
                            : read.apply(new Reader(source, format, now));
            AtomicLong pinned = pinnedEdition;
            return pinned == null ? result : result.thenApply(value -> pin(pinned, source.edition(), value));
        });
        return answer.exceptionallyCompose(failure -> {
            if (!(Futures.unwrap(failure) instanceof EditionsDiffer mixed)) {
                return failedFuture(failure);
            }
            if (before != null && before.older == mixed.older && before.newer == mixed.newer) {
                // The same two editions were seen again, so this is no replacement. The table is being purged,
                // or a shard has lost its data.
                return attempt(read, now, StoredSource.MIXED_EDITIONS, null, number);
            }
            if (number == MAX_ATTEMPTS) {
                throw new LeaderboardException(shardSet + " was replaced " + number + " times during one read");
            }
            return Build.helpSwapping(shardSet, tableAt.apply(now))
                    .thenCompose(ignored -> attempt(read, now, edition, mixed, number + 1));
        });
    }

    private <T> T pin(AtomicLong pinned, long edition, T value) {
        if (edition >= 0 && !pinned.compareAndSet(StoredSource.ANY_EDITION, edition) && pinned.get() != edition) {
            throw new LeaderboardException(
                    "the ranking of " + shardSet + " was replaced or purged while it was being streamed; start again");
        }
        return value;
    }
}
