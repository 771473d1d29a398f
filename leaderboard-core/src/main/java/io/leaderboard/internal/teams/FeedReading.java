package io.leaderboard.internal.teams;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.read.LiveReads;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.internal.spi.ChangeFeed;
import io.leaderboard.internal.spi.ChangeFeed.Place;
import io.leaderboard.internal.spi.ChangeFeed.Step;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardId;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** What the feeds of the members' board tell from some places on. The caller keeps the new places only once it has acted on that. */
final class FeedReading {
    /**
     * A shard has one feed, but it tells a follower of a change to a whole table only for the table that it follows.
     *
     * @param end that of the period. If a season's end moves, other members count, which is a gap too
     */
    record Source(ShardId shard, String table, Instant end) {}

    private final ShardSet board;
    private final Map<Source, Place> from;
    private final Map<Source, Place> places = new ConcurrentHashMap<>();
    private final Map<String, Map<String, Optional<Position>>> changes = new ConcurrentHashMap<>();
    private final Set<String> tablesWithGaps = ConcurrentHashMap.newKeySet();

    /** Reads all that had changed when the call began. Blocks. */
    FeedReading(ShardSet board, List<Period> periods, Map<Source, Place> from) {
        this.board = board;
        this.from = from;
        for (Period period : periods) {
            if (period.view().rolls()) {
                // A read takes the expired steps off, which the feed then notes.
                Futures.await(LiveReads.of(board, now -> period.table()).size());
            }
            Futures.await(board.shards().onEach(shard -> read(shard, period)));
        }
    }

    Map<Source, Place> places() {
        return places;
    }

    /** Returns the members who may have changed in a period, each with its position there. */
    Map<String, Optional<Position>> changesIn(Period period) {
        return changes.computeIfAbsent(period.tableName(), any -> new ConcurrentHashMap<>());
    }

    /** Returns whether any member of a period may have changed. */
    boolean hasGap(Period period) {
        return tablesWithGaps.contains(period.tableName());
    }

    private CompletableFuture<Void> read(Shard shard, Period period) {
        Table table = period.table();
        Map<String, Optional<Position>> members = changesIn(period);
        Source source = new Source(
                shard.id(),
                table.name(),
                period.view().rolls() ? Instant.MAX : period.span().end());
        ChangeFeed feed = board.board().backend().changes();
        // Writes go on, so the end is that of the first answer.
        AtomicLong end = new AtomicLong(Long.MAX_VALUE);
        return Futures.repeat(() -> {
            Place place = places.getOrDefault(source, from.getOrDefault(source, Place.NOWHERE));
            return board.ask(shard, own -> feed.follow(own, table, place, List.of(), null))
                    .thenApply(answer -> {
                        Step step = answer.map(Answer::value).orElse(null);
                        places.put(source, step == null ? Place.NOWHERE : step.place());
                        if (step == null ? !Place.NOWHERE.equals(from.get(source)) : step.gap()) {
                            tablesWithGaps.add(table.name());
                        }
                        if (step == null || step.gap()) {
                            return false;
                        }
                        step.ranked()
                                .forEach(position ->
                                        members.put(board.board().codec().member(position), Optional.of(position)));
                        step.unranked().forEach(id -> members.put(new String(id, UTF_8), Optional.empty()));
                        return step.place().read()
                                < end.accumulateAndGet(step.place().end(), Math::min);
                    });
        });
    }
}
