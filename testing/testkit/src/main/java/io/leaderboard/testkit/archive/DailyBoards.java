package io.leaderboard.testkit.archive;

import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Ranking;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.archive.Archive;
import io.leaderboard.archive.Tier;
import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.Row;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;

/** A store, a clock and a board name for one test, with daily boards that keep a period in the store for two days. */
public final class DailyBoards implements AutoCloseable {
    public static final Instant FIRST_DAY = Instant.parse("2025-06-01T12:00:00Z");
    public static final Duration DAY = Duration.ofDays(1);

    public final MovableClock clock = new MovableClock(FIRST_DAY);
    public final LeaderboardStore store;
    public final String name;

    public DailyBoards(LeaderboardStore store, String prefix) {
        this.store = store;
        name = prefix + UUID.randomUUID();
    }

    public DailyBoards() {
        this(InMemoryStore.create(), "board-");
    }

    /** Returns noon of a day, counted from 0. */
    public static Instant day(int number) {
        return FIRST_DAY.plus(DAY.multipliedBy(number));
    }

    public static List<Row> rows(Ranking ranking) {
        return ranking.stream().map(Row::of).toList();
    }

    /** Gives members m0, m1 and so on their numbers as scores, and returns the ranking. */
    public static List<Row> fill(Leaderboard board, int members) {
        board.submitAll(IntStream.range(0, members)
                .mapToObj(i -> Submission.of("m" + i, i))
                .toList());
        return rows(board);
    }

    /** Returns the names of the tables that the store has for a board or partition. */
    public static Set<String> stored(Leaderboard board) {
        return BoardHandle.behind(board).shardSet().shards().inventory().join().tables();
    }

    public LeaderboardBuilder builder(Tier... tiers) {
        LeaderboardBuilder builder = Leaderboard.builder(name)
                .resets(Reset.daily(ZoneOffset.UTC))
                .retention(DAY.multipliedBy(2))
                .clock(clock)
                .manualHousekeeping();
        return tiers.length == 0 ? builder : builder.archive(tiers);
    }

    public Leaderboard build(Tier... tiers) {
        return builder(tiers).build(store);
    }

    public void keepHouseOn(int day, Leaderboard board) {
        clock.set(day(day));
        board.housekeeping().run();
    }

    /** Returns all that an archive has of this board, drafts included. */
    public List<Manifest> copiesIn(Archive archive) {
        return archive.endedBy(name, Long.MAX_VALUE, 0, 1_000);
    }

    @Override
    public void close() {
        store.close();
    }
}
