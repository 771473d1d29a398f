package io.leaderboard.acceptance.formats;

import static io.leaderboard.acceptance.formats.FrozenBoards.DAILY;
import static io.leaderboard.acceptance.formats.FrozenBoards.NOON;
import static io.leaderboard.acceptance.formats.FrozenBoards.ODD;
import static io.leaderboard.acceptance.formats.FrozenBoards.day;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Outcome;
import io.leaderboard.RankEntry;
import io.leaderboard.Ranking;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.Pipeline;
import io.leaderboard.ingest.internal.Feed;
import io.leaderboard.league.League;
import io.leaderboard.testkit.Backups;
import io.leaderboard.testkit.MovableClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Restores the backups that version 2.0 wrote from Redis, a day after {@link FrozenBoards#NOON}. */
class BackupFormatTest {
    private static final Path FOLDER = Path.of("formats/2.0");
    private static final Reset WINDOW = Reset.rolling(Duration.ofHours(2), Duration.ofHours(1));
    private static final Reset SPRING = Reset.season("spring", day(-30), day(30));
    private static final String SOURCE = "topic-id:0";

    private final MovableClock clock = new MovableClock(day(1));
    private final List<String> paid = new ArrayList<>();

    @AutoClose
    private final LeaderboardStore store = InMemoryStore.create();

    private Leaderboard steps() {
        return Leaderboard.builder("steps")
                .resets(DAILY, WINDOW, SPRING)
                .decimals(1)
                .shards(2)
                .keepMetadata()
                .maxAttempts(3, DAILY)
                .onClose("pay", settlement -> paid.add(settlement.key()))
                .clock(clock)
                .manualHousekeeping()
                .build(store);
    }

    private League league() {
        return League.builder("daily")
                .tiers("bronze", "silver")
                .cohortSize(2)
                .promote(1)
                .demote(0)
                .reset(Reset.daily(ZoneOffset.UTC))
                .onClose("pay", cohort -> paid.add(cohort.id()))
                .clock(clock)
                .manualHousekeeping()
                .build(store);
    }

    private static void restore(String file, Leaderboard board) throws IOException {
        Backups.restore(Files.readAllBytes(FOLDER.resolve(file)), board);
    }

    private static Stream<String> rows(Ranking ranking) {
        return ranking.stream().map(entry -> entry.member() + "=" + entry.score());
    }

    private static Feed feed(Leaderboard board) {
        return new Feed(Pipeline.builder(board).rules("steps = STEP").build(), "group");
    }

    private static void readFirstRecord(Feed feed) {
        Feed.Entry record = new Feed.Entry(0, Action.of("STEP", "fed").at(day(1)), dropped -> {});
        feed.write(List.of(new Feed.Stretch(SOURCE, 0, 1, List.of(record))), () -> {});
    }

    @Test
    void aBoard() throws IOException {
        Leaderboard board = steps();

        restore("board.backup", board);

        assertThat(rows(board)).containsExactly("ann=7.0", ODD + "=2.5", "fed=1.0");
        RankEntry ann = board.entry("ann").orElseThrow();
        assertThat(ann.metadata()).contains("Ann é");
        assertThat(ann.achievedAt()).isEqualTo(day(1).minusSeconds(1));
        assertThat(rows(board.periodAt(NOON))).containsExactly("ann=100.0");
        assertThat(board.periodAt(NOON).isClosed()).isTrue();
        assertThat(rows(board.view(SPRING))).startsWith("ann=107.0");
        assertThat(rows(board.partition("room é"))).containsExactly("bob=4.0");
        assertThat(board.attemptsLeft("ann")).isOne();
        assertThat(board.isBanned("cheat")).isTrue();
        assertThat(board.submit(Submission.of("ann", 3).id("order")).outcome()).isEqualTo(Outcome.DUPLICATE);

        Feed feed = feed(board);
        feed.group().resume(List.of(SOURCE));
        assertThat(feed.group().checkpoints(List.of(SOURCE))).containsExactly(1L);
        readFirstRecord(feed);
        board.reinstate("suspect");
        assertThat(rows(board)).containsExactly("suspect=9.0", "ann=7.0", ODD + "=2.5", "fed=1.0");

        board.housekeeping().forgetConsumerGroup("group");
        board.housekeeping().forgetLostShards();
        board.housekeeping().run();
        assertThat(paid).isEmpty();
        assertThat(rows(board.view(WINDOW))).contains("ann=7.0");
        clock.advance(Duration.ofHours(1));
        assertThat(rows(board.view(WINDOW))).contains("suspect=9.0").noneMatch(row -> row.startsWith("ann"));
    }

    @Test
    void aLeague() throws IOException {
        League league = league();

        restore("league.backup", Leaderboard.open(store, "league:daily"));

        league.housekeeping().forgetLostShards();
        league.submit("dan", 9);
        assertThat(rows(league.cohortOf("bob").orElseThrow().ranking())).containsExactly("dan=9", "bob=3");
        assertThat(Stream.of("ann", "bob", "cyd").map(league::tierOf)).containsExactly("silver", "bronze", "silver");
        clock.set(day(2));
        league.housekeeping().run();
        assertThat(paid).containsExactly("2025-06-02/bronze/1", "2025-06-02/silver/1");
    }

    @Test
    void aLeagueWithRulesForTheNextDayAndTiersThatWereSet() throws IOException {
        League league = league();

        restore("league-rules.backup", Leaderboard.open(store, "league:daily"));

        league.housekeeping().forgetLostShards();
        assertThat(Stream.of("ann", "bob", "cyd").map(league::tierOf)).containsExactly("bronze", "bronze", "silver");
        clock.set(day(2));
        league.submit("ann", 4);
        league.submit("bob", 5);
        league.submit("cyd", 6);
        clock.set(day(3));
        assertThat(Stream.of("ann", "bob", "cyd").map(league::tierOf)).containsExactly("silver", "gold", "gold");
    }
}
