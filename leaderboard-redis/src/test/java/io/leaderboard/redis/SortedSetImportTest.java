package io.leaderboard.redis;

import static io.leaderboard.redis.Fixtures.dump;
import static io.leaderboard.redis.Fixtures.events;
import static io.leaderboard.redis.Fixtures.newPrefix;
import static io.leaderboard.redis.Fixtures.score;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Aggregation;
import io.leaderboard.BoardCopy;
import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardException;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Progress;
import io.leaderboard.RankEntry;
import io.leaderboard.Reset;
import io.leaderboard.Score;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.SortOrder;
import io.leaderboard.Submission;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.redis.SortedSetImport.Decoder;
import io.leaderboard.testkit.Backups;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.RedisCluster;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class SortedSetImportTest {
    private final RedisServer server = RedisServer.shared();
    private final String prefix = newPrefix();
    private final String key = prefix + "-legacy";

    @AutoClose
    private final RedisStore store = RedisStore.builder().keyPrefix(prefix).connect(server.uri());

    private final Leaderboard board = Leaderboard.builder("steps").shards(3).build(store);

    /** Returns the command that fills the set with m0 on 0, m1 on 1, and so on. */
    private String[] zadd(int count) {
        Stream<String> pairs = IntStream.range(0, count).boxed().flatMap(i -> Stream.of(i.toString(), "m" + i));
        return Stream.concat(Stream.of("-c", "ZADD", key), pairs).toArray(String[]::new);
    }

    private SortedSetImport plain() {
        return SortedSetImport.from(store, key, Decoder.plain());
    }

    @Test
    void aPlainSetArrivesWholeWithProgressAndIsLeftAlone() {
        server.cli(zadd(2_500));
        Map<String, String> before = dump(server, key);
        List<Long> reported = new ArrayList<>();

        Progress end =
                plain().onProgress(progress -> reported.add(progress.done())).into(board);

        assertThat(List.of(end.done(), end.total(), end.skipped())).containsExactly(2_500L, 2_500L, 0L);
        assertThat(reported).hasSizeGreaterThan(1).isSorted().endsWith(2_500L);
        assertThat(board.stream()
                        .filter(entry -> entry.member().equals("m" + entry.score()))
                        .count())
                .isEqualTo(2_500);
        assertThat(dump(server, key)).isEqualTo(before);
    }

    @Test
    void aSecondRunChangesNothingUnlessToldToOverwrite() {
        server.cli(zadd(10));
        plain().into(board);
        board.submit("m5", 100);
        board.ban("m6");
        List<RankEntry> before = board.stream().toList();

        assertThat(plain().into(board).skipped()).isEqualTo(10);
        assertThat(plain().onConflict(board::submit).into(board).skipped()).isEqualTo(10);
        assertThat(board.stream().toList()).isEqualTo(before);
        assertThat(plain().overwrite().into(board).skipped()).isEqualTo(9);
        assertThat(score(board, "m5")).isEqualTo(5);
    }

    @Test
    void overwritingIsRefusedWhereItWouldReplaceTheSumsOfDifferentPeriods() {
        server.cli(zadd(10));
        Leaderboard sums = Leaderboard.builder("sums")
                .resets(Reset.daily(ZoneOffset.UTC), Reset.never())
                .build(store);
        sums.submit("m5", 100);

        assertThatThrownBy(() -> plain().overwrite().into(sums)).hasMessageContaining("period.set");
        assertThat(score(sums.view(Reset.never()), "m5")).isEqualTo(100);
    }

    @Test
    void aMemberThatScoredFirstIsRefusedAndCanBeAdded() {
        server.cli("ZADD", key, "50000", "ann", "7", "bob");
        board.submit("ann", 5);

        assertThatThrownBy(() -> plain().into(board))
                .isInstanceOf(LeaderboardException.class)
                .hasMessageContainingAll("'ann'", "50000", "onConflict");
        assertThat(List.of(score(board, "ann"), score(board, "bob"))).containsExactly(5L, 7L);
        plain().onConflict(board::submit).into(board);
        assertThat(List.of(score(board, "ann"), score(board, "bob"))).containsExactly(50_005L, 7L);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void anEqualScoreIsAddedOnceAlsoAfterEventIdsHaveExpired(int views) {
        server.cli("ZADD", key, "5", "ann", "7", "bob", "9", "cat");
        MovableClock clock = new MovableClock(Instant.parse("2025-06-01T12:00:00Z"));
        try (LeaderboardStore memory = InMemoryStore.create(clock)) {
            LeaderboardBuilder builder = Leaderboard.builder("sums").clock(clock);
            Leaderboard sums =
                    (views == 1 ? builder : builder.resets(Reset.never(), Reset.daily(ZoneOffset.UTC))).build(memory);
            sums.submit("ann", 5);
            assertThatThrownBy(() -> plain().into(sums)).hasMessageContainingAll("1 member", "'ann'");
            sums.submit("cat", 1);
            List<Submission> seen = new ArrayList<>();
            plain().onConflict(seen::add).into(sums);
            assertThat(seen).extracting(Submission::member).containsExactly("ann");

            for (int run = 0; run < 3; run++) {
                plain().onConflict(sums::submit).into(sums);
                assertThat(sums.top(3).entries()).hasToString("[#1 cat 10, #2 ann 10, #3 bob 7]");
                clock.advance(Duration.ofHours(1));
            }
            assertThat(plain().into(sums).skipped()).isEqualTo(3);
        }
    }

    @Test
    void equalScoresOfTwoSetsOrOfMembersThatTheDecoderJoinsAreAdded() {
        server.cli("ZADD", key, "5", "ann", "5", "Ann", "5", "ANN");
        server.cli("ZADD", key + "2", "15", "ann");
        Decoder joining = (member, score) ->
                Submission.of(member.toLowerCase(Locale.ROOT), (long) score).id(member);

        for (int run = 0; run < 2; run++) {
            for (String set : List.of(key, key + "2")) {
                SortedSetImport.from(store, set, joining)
                        .onConflict(board::submit)
                        .into(board);
            }
            assertThat(score(board, "ann")).isEqualTo(30);
        }
    }

    @Test
    @Tag("slow")
    void whatHasCountedIsKnownAfterAnOverwriteACopyAndARestore() {
        server.cli(zadd(1_200));
        plain().overwrite().into(board);
        Leaderboard copy = Leaderboard.builder("copy").build(store);
        BoardCopy.from(board).to(copy).run();
        Leaderboard restored = Leaderboard.builder("restored").build(store);
        Backups.restore(Backups.of(board), restored);

        for (Leaderboard each : List.of(board, copy, restored)) {
            assertThat(plain().into(each).skipped()).isEqualTo(1_200);
        }
    }

    @Test
    @Tag("slow")
    void twoImportsAtOnceCountEachMemberOnce() {
        server.cli(zadd(2_500));
        board.submit("m5", 5);
        Runnable run = () -> plain().onConflict(board::submit).into(board);

        CompletableFuture<Void> other = CompletableFuture.runAsync(run);
        run.run();
        other.join();

        assertThat(board.stream().mapToLong(entry -> entry.score().longValue()).sum())
                .isEqualTo(2_500L * 2_499 / 2 + 5);
    }

    @Test
    void eachPartitionAndKindOfBoardCountsTheSetOnce() {
        server.cli("ZADD", key, "5", "ann", "7", "bob");
        MovableClock clock = new MovableClock(Instant.parse("2025-06-01T12:00:00Z"));
        for (Leaderboard each : List.of(
                board.partition("a"),
                board.partition("b"),
                Leaderboard.builder("top").exactTop(1).build(store),
                Leaderboard.builder("fading")
                        .halfLife(Duration.ofHours(1))
                        .clock(clock)
                        .build(store))) {
            each.submit("ann", 5);
            plain().onConflict(each::submit).into(each);
            plain().into(each);
            assertThat(List.of(score(each, "ann"), score(each, "bob"))).containsExactly(10L, 7L);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aRunInALaterPeriodAddsNothingToATotal(Aggregation aggregation) {
        server.cli("ZADD", key, "5", "ann");
        MovableClock clock = new MovableClock(Instant.parse("2025-03-03T12:00:00Z"));
        Leaderboard daily = dailyWithTotal(aggregation, clock);
        plain().into(daily);
        clock.advance(Duration.ofDays(1));

        assertThat(plain().into(daily).skipped()).isOne();
        assertThat(score(daily.view(Reset.never()), "ann")).isEqualTo(5);
    }

    @ParameterizedTest
    @EnumSource(names = {"BEST", "LATEST"})
    void aScoreThatTheBoardHasPassedOverIsNotAddedToATotalLater(Aggregation aggregation) {
        server.cli("ZADD", key, "5", "ann");
        MovableClock clock = new MovableClock(Instant.parse("2025-03-03T12:00:00Z"));
        Leaderboard daily = dailyWithTotal(aggregation, clock);
        daily.submit("ann", 10);
        plain().into(daily);
        clock.advance(Duration.ofDays(1));

        assertThat(plain().into(daily).skipped()).isOne();
        assertThat(score(daily.view(Reset.never()), "ann")).isEqualTo(10);
    }

    @ParameterizedTest
    @EnumSource
    void aWriteThatWasCutShortInAnEarlierPeriodIsAConflictIfATotalMayHaveIt(Aggregation aggregation) {
        server.cli("ZADD", key, "5", "ann", "5", "bob");
        MovableClock clock = new MovableClock(Instant.parse("2025-03-03T12:00:00Z"));
        Leaderboard daily = dailyWithTotal(aggregation, clock);
        beginWriting(daily, "ann", "bob");
        daily.submit("ann", 5);
        clock.advance(Duration.ofDays(1));

        assertThatThrownBy(() -> plain().into(daily)).hasMessageContainingAll("1 member", "'ann'");
        assertThat(Stream.of("ann", "bob").map(member -> score(daily.view(Reset.never()), member)))
                .containsExactly(5L, 5L);
    }

    @ParameterizedTest
    @EnumSource
    void aWriteThatWasCutShortIsFinishedInItsOwnPeriod(Aggregation aggregation) {
        server.cli("ZADD", key, "5", "ann", "5", "bob");
        MovableClock clock = new MovableClock(Instant.parse("2025-03-03T12:00:00Z"));
        Leaderboard daily = dailyWithTotal(aggregation, clock);
        beginWriting(daily, "ann", "bob");
        daily.submit("ann", 5);
        plain().into(daily);
        clock.advance(Duration.ofDays(1));

        assertThat(plain().into(daily).skipped()).isEqualTo(2);
        assertThat(Stream.of("ann", "bob").map(member -> score(daily.view(Reset.never()), member)))
                .containsExactly(5L, 5L);
    }

    private Leaderboard dailyWithTotal(Aggregation aggregation, MovableClock clock) {
        return Leaderboard.builder("daily")
                .aggregation(aggregation)
                .resets(Reset.daily(ZoneOffset.UTC))
                .totals(Reset.never())
                .clock(clock)
                .manualHousekeeping()
                .build(store);
    }

    /** Leaves the record of a run that has died while it wrote 5 points for each of these members. */
    private void beginWriting(Leaderboard into, String... members) {
        new ImportRecords(BoardHandle.behind(into), key)
                .begin(Stream.of(members)
                        .map(member -> SetMember.of(key, member, 5, Submission.of(member, 5)))
                        .toList());
    }

    @Test
    void aPartitionThatWasDeletedHasCountedNothing() {
        server.cli("ZADD", key, "50", "ann");
        Leaderboard room = board.partition("room");
        plain().into(room);
        room.delete();
        room.submit("ann", 5);

        plain().onConflict(room::submit).into(room);

        assertThat(score(room, "ann")).isEqualTo(55);
    }

    @Test
    void whatHasCountedIsForgottenThirtyDaysAfterTheLastRun() {
        MovableClock clock = new MovableClock(Instant.parse("2025-03-10T12:00:00Z"));
        Leaderboard aging =
                Leaderboard.builder("aging").clock(clock).manualHousekeeping().build(store);
        server.cli("ZADD", key, "50", "ann");
        plain().into(aging);
        clock.advance(Duration.ofDays(29));
        aging.housekeeping().run();
        assertThat(plain().into(aging).skipped()).isEqualTo(1);

        clock.advance(Duration.ofDays(31));
        aging.housekeeping().run();

        assertThat(BoardHandle.behind(aging).board().records(StoredKind.IMPORTS).records())
                .isEmpty();
        assertThatThrownBy(() -> plain().into(aging)).hasMessageContaining("has a score for them already");
    }

    @Test
    void theMembersOfAWriteThatWasCutShortAreJudgedByTheirScores() {
        server.cli("ZADD", key, "5", "ann", "5", "bob", "5", "cat");
        beginWriting(board, "ann", "bob", "cat");
        board.set("ann", 5);
        board.submit("bob", 1);

        plain().onConflict(board::submit).into(board);

        assertThat(Stream.of("ann", "bob", "cat").map(member -> score(board, member)))
                .containsExactly(5L, 6L, 5L);
    }

    @Test
    void aMemberThatScoredInAnotherViewOnlyIsAConflict() {
        server.cli("ZADD", key, "50000", "ann", "7", "bob");
        MovableClock clock = new MovableClock(Instant.parse("2025-06-01T12:00:00Z"));
        Leaderboard both = Leaderboard.builder("both")
                .resets(Reset.daily(ZoneOffset.UTC), Reset.never())
                .clock(clock)
                .build(store);
        both.submit("ann", 5);
        clock.advance(Duration.ofDays(1));

        assertThatThrownBy(() -> plain().into(both)).hasMessageContainingAll("1 member", "'ann'");
        plain().onConflict(both::submit).into(both);
        assertThat(List.of(score(both, "ann"), score(both, "bob"))).containsExactly(50_000L, 7L);
        assertThat(score(both.view(Reset.never()), "ann")).isEqualTo(50_005);
    }

    @Test
    void theBetterScoreWinsUnderBestAndTheBoardsUnderLatest() {
        server.cli("ZADD", key, "50000", "ann", "7", "bob");
        Leaderboard best =
                Leaderboard.builder("best").aggregation(Aggregation.BEST).build(store);
        Leaderboard latest =
                Leaderboard.builder("latest").aggregation(Aggregation.LATEST).build(store);
        for (Leaderboard each : List.of(best, latest)) {
            each.submit("ann", 5);
            each.submit("bob", 9);
            plain().into(each);
        }

        assertThat(List.of(score(best, "ann"), score(best, "bob"))).containsExactly(50_000L, 9L);
        assertThat(List.of(score(latest, "ann"), score(latest, "bob"))).containsExactly(5L, 9L);
    }

    @Test
    void anImportThatWasCutShortResumes() {
        server.cli(zadd(2_500));
        SortedSetImport interrupted = plain().onProgress(progress -> {
            throw new IllegalStateException("stop");
        });
        assertThatThrownBy(() -> interrupted.into(board)).hasMessage("stop");
        long arrived = board.size();

        assertThat(arrived).isBetween(1L, 2_499L);
        assertThat(plain().into(board).skipped()).isEqualTo(arrived);
        assertThat(board.stream().mapToLong(entry -> entry.score().longValue()).sum())
                .isEqualTo(2_500L * 2_499 / 2);
    }

    @ParameterizedTest
    @EnumSource(ScoreEncoding.class)
    void aCompositeSetKeepsItsScoresTimesAndOrder(ScoreEncoding encoding) {
        server.cli("ZADD", key, "428299999999877", "ann", "428299999999876", "bob", "-21700000000123", "cat");
        Leaderboard target = Leaderboard.builder("other").encoding(encoding).build(store);

        SortedSetImport.from(store, key, Decoder.composite()).into(target);

        assertThat(target.stream()
                        .map(entry -> entry.member() + " " + entry.score() + " "
                                + entry.achievedAt().toEpochMilli()))
                .containsExactly("ann 42 1700000000123", "bob 42 1700000000124", "cat -3 1700000000123");
    }

    @Test
    void theCallersDecoderCanSplitAScoreIntoColumns() {
        server.cli("ZADD", key, "91062", "user:7");
        Leaderboard league = Leaderboard.builder("league")
                .order(SortOrder.HIGHEST_FIRST, SortOrder.HIGHEST_FIRST)
                .build(store);

        SortedSetImport.from(
                        store,
                        key,
                        (member, score) ->
                                Submission.of(member.substring(5), (long) score / 1_000, (long) score % 1_000))
                .into(league);

        assertThat(league.entry("7").map(RankEntry::score)).contains(Score.of(91, 62));
    }

    @Test
    void aSetInAClusterCanGoToAnotherStore() {
        RedisCluster cluster = RedisCluster.shared();
        cluster.nodes().get(0).cli(zadd(300));
        try (RedisStore source = RedisStore.connect(cluster.uri())) {
            SortedSetImport.from(source, key, Decoder.plain()).into(board);
        }

        assertThat(board.size()).isEqualTo(300);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.5", "inf", "1e30"})
    void aScoreThatTheBoardCannotHoldNamesItsMember(String score) {
        server.cli("ZADD", key, score, "odd-one");

        assertThatThrownBy(() -> plain().into(board))
                .isInstanceOf(LeaderboardException.class)
                .hasMessageContainingAll("odd-one", key);
        assertThat(board.size()).isZero();
    }

    @Test
    void aKeyThatIsNoSortedSetIsNamed() {
        assertThatThrownBy(() -> plain().into(board))
                .isInstanceOf(LeaderboardException.class)
                .hasMessageContaining(key);
        server.ok("SET", key, "text");
        assertThatThrownBy(() -> plain().into(board))
                .isInstanceOf(LeaderboardException.class)
                .hasMessageContaining(key);
    }

    @Test
    void aBoardMovesBetweenRedisAndMemory() {
        board.submitAll(events(1_500));
        try (LeaderboardStore memory = InMemoryStore.create()) {
            Leaderboard local = Leaderboard.builder("steps").build(memory);
            Leaderboard back = Leaderboard.builder("back").shards(7).build(store);
            BoardCopy.from(board).to(local).run();
            BoardCopy.from(local).to(back).run();

            assertThat(back.stream().toList())
                    .hasSize(1_500)
                    .isEqualTo(board.stream().toList());
        }
    }
}
