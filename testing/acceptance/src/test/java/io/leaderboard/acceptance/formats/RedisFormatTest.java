package io.leaderboard.acceptance.formats;

import static io.leaderboard.acceptance.formats.FrozenBoards.DAILY;
import static io.leaderboard.acceptance.formats.FrozenBoards.FOLDER;
import static io.leaderboard.acceptance.formats.FrozenBoards.HOURLY;
import static io.leaderboard.acceptance.formats.FrozenBoards.MONTHLY;
import static io.leaderboard.acceptance.formats.FrozenBoards.NOON;
import static io.leaderboard.acceptance.formats.FrozenBoards.ODD;
import static io.leaderboard.acceptance.formats.FrozenBoards.SHANGHAI_DAILY;
import static io.leaderboard.acceptance.formats.FrozenBoards.SPRING;
import static io.leaderboard.acceptance.formats.FrozenBoards.THREE_HOURS;
import static io.leaderboard.acceptance.formats.FrozenBoards.TWO_DAYS;
import static io.leaderboard.acceptance.formats.FrozenBoards.WEEKLY;
import static io.leaderboard.acceptance.formats.FrozenBoards.day;
import static io.leaderboard.acceptance.formats.FrozenBoards.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.BoardPeriod;
import io.leaderboard.BoardView;
import io.leaderboard.Cursor;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Outcome;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.Ranking;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.Submission;
import io.leaderboard.archive.Tier;
import io.leaderboard.cache.SnapshotCache;
import io.leaderboard.cache.StoredFriends;
import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.Drop;
import io.leaderboard.ingest.Pipeline;
import io.leaderboard.ingest.RateLimit;
import io.leaderboard.ingest.internal.Feed;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.RedisServer;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Opens the keys, snapshots and cursors of version 1.0, reads all of them, and goes on writing. */
class RedisFormatTest {
    private static final List<String> STEPS = List.of(
            "1 big 9223372036854775807 2025-06-01T10:00:00Z",
            "2 ann 4200 2025-06-01T08:00:00.000000001Z",
            "3 bob 4200 2025-06-01T09:00:00Z",
            "4 zero 0 2025-06-01T10:00:00Z",
            "5 " + ODD + " -5 2025-06-01T11:00:00Z");
    private static final List<String> LAPS = List.of(
            "1 bob 61.5 2025-06-01T09:00:00Z",
            "1 ann 61.5 2025-06-01T09:00:00.001Z",
            "2 " + ODD + " 70.0 2025-06-01T10:00:00Z");
    private static final List<String> LEAGUE = List.of(
            "1 ann 3,1 2025-06-01T09:00:00Z", "1 bob 3,1 2025-06-01T10:00:00Z", "2 cat 3,2 2025-06-01T08:00:00Z");

    @AutoClose
    private static RedisServer server;

    @AutoClose
    private final LeaderboardStore store =
            RedisStore.builder().timeout(Duration.ofSeconds(60)).connect(server.uri());

    private final FrozenBoards boards = new FrozenBoards();

    @BeforeAll
    static void start() {
        server = RedisServer.start();
    }

    @BeforeEach
    void load() throws IOException {
        FrozenRedis.load(server, "boards.redis", "snapshots.redis");
    }

    /** Also looks each member up, which takes other keys than a page does. */
    private static void assertHolds(Ranking ranking, List<String> expected) {
        assertThat(rows(ranking)).isEqualTo(expected);
        assertThat(ranking.size()).isEqualTo(expected.size());
        ranking.stream()
                .forEach(entry -> assertThat(ranking.entry(entry.member())).contains(entry));
    }

    private static void assertHolds(Ranking ranking, String... expected) {
        assertHolds(ranking, List.of(expected));
    }

    @Test
    void exactOnThreeShardsWithABanAnEventIdAndASumOfZeros() {
        Leaderboard steps = boards.steps().build(store);
        assertHolds(steps, STEPS);

        assertThat(steps.submit("mallory", 1).rejection()).contains(Rejection.BANNED);
        assertThat(steps.submit(Submission.of("ann", 4_200).id("sync-17")).outcome())
                .isEqualTo(Outcome.DUPLICATE);
        steps.submit(Submission.of("zero", 0).at(day(-1)));
        steps.submit(Submission.of(ODD, 4_205).at(NOON));
        assertHolds(
                steps, STEPS.get(0), STEPS.get(1), STEPS.get(2), "4 " + ODD + " 4200 " + NOON, "5 zero 0 " + day(-1));
    }

    @Test
    void packedWithDenseRanksAndACap() {
        Leaderboard laps = boards.laps().build(store);
        assertHolds(laps, LAPS);

        laps.submit(Submission.of("cat", 60).at(NOON));
        assertHolds(
                laps, "1 cat 60.0 " + NOON, "2 bob 61.5 2025-06-01T09:00:00Z", "2 ann 61.5 2025-06-01T09:00:00.001Z");
    }

    @Test
    void twoColumnsWithDenseRanks() {
        Leaderboard league = boards.league().build(store);
        assertHolds(league, LEAGUE);

        league.submit(Submission.of("ann", 3, 3).at(NOON));
        assertHolds(league, LEAGUE.get(1), LEAGUE.get(2), "3 ann 3,3 " + NOON);
    }

    @Test
    void everyKindOfPeriodAndASeasonThatOnlyTheStoreKnows() {
        Leaderboard calendar = boards.calendar(SPRING).build(store);
        Map.of(
                        HOURLY, List.of("2025-05-31T14:00+02:00", "2025-06-01T14:00+02:00"),
                        SHANGHAI_DAILY, List.of("2025-05-31", "2025-06-01"),
                        DAILY, List.of("2025-05-31", "2025-06-01"),
                        WEEKLY, List.of("2025-W22", "2025-W23"),
                        MONTHLY, List.of("2025-05", "2025-06"),
                        SPRING, List.of("spring; 1", "summer"))
                .forEach((reset, ids) -> {
                    BoardView view = calendar.view(reset);
                    assertThat(view.periods()).extracting(BoardPeriod::id).isEqualTo(ids);
                    assertHolds(view.periodAt(day(-1)), "1 ann 1 " + day(-1));
                    assertHolds(view, "1 ann 2 " + NOON, "1 dan 2 " + NOON.plusSeconds(1));
                });
        assertThat(calendar.view(SPRING).nextReset()).contains(day(90));
        assertHolds(calendar.view(Reset.never()), "1 ann 3 " + NOON, "2 dan 2 " + NOON.plusSeconds(1));
    }

    @ParameterizedTest
    @EnumSource
    void windowsLoseTheirStepsOneByOne(ScoreEncoding encoding) {
        Leaderboard hot = boards.windows(encoding).build(store);
        String bob = " bob 5 2025-06-01T11:30:00Z";
        String zero = "3 zero 0 2025-06-01T10:30:00Z";
        assertHolds(hot.view(THREE_HOURS), "1 ann 11 " + NOON, "2" + bob, zero);
        assertHolds(hot.view(TWO_DAYS), "1 ann 111 " + NOON, "2" + bob, zero);

        boards.clock.advance(Duration.ofHours(1));
        assertHolds(hot.view(THREE_HOURS), "1" + bob, "2 ann 1 " + NOON);
        boards.clock.advance(Duration.ofHours(1));
        assertHolds(hot.view(THREE_HOURS), "1 ann 1 " + NOON);
        boards.clock.set(day(1));
        assertHolds(hot.view(THREE_HOURS));
        assertHolds(hot.view(TWO_DAYS), "1 ann 11 " + NOON, "2" + bob, zero);
        boards.clock.set(day(2));
        assertHolds(hot.view(TWO_DAYS));
    }

    @Test
    void aSettlementGoesOnAfterItsCheckpointOnceTheLeaseIsFree() {
        List<String> paid = new ArrayList<>();
        Leaderboard race = boards.race()
                .onClose(
                        "pay out",
                        done -> done.standings().forEach(entry -> paid.add(done.key() + " " + entry.member())))
                .build(store);
        assertHolds(race.periodAt(day(-2)), "1 ann 1 " + day(-2));
        assertHolds(race.periodAt(day(-1)), "1 " + ODD + " 9 " + day(-1), "2 bob 8 " + day(-1));
        assertHolds(race, "1 cat 7 " + NOON);
        assertThat(boards.race()
                        .build(store)
                        .submit(Submission.of("bob", 1).at(day(-1)))
                        .rejection())
                .contains(Rejection.PERIOD_CLOSED);

        race.housekeeping().run();
        assertThat(paid).isEmpty();
        server.cli("DEL", "lb:{chores:race:1}:lease");
        race.housekeeping().run();
        assertThat(paid).containsExactly("race//day:2025-05-31/pay+out bob");
    }

    @Test
    void partitionsInEachState() {
        Leaderboard rooms = boards.plain("rooms").build(store);
        rooms.housekeeping().run();

        assertThat(rooms.partitions()).containsExactly(ODD, "draining");
        assertHolds(rooms);
        assertHolds(rooms.partition(ODD), "1 ann 99 " + NOON);
        assertHolds(rooms.partition("draining"), "1 bob 1 " + NOON);
        assertThat(server.cli("KEYS", "*dropping*")).isEmpty();
    }

    @Test
    void aCommittedReplacementIsFinishedAndAnotherIsClearedAway() {
        Leaderboard swapping = boards.plain("swapping").shards(2).build(store);
        Leaderboard abandoned = boards.plain("abandoned").shards(2).build(store);
        swapping.housekeeping().run();
        abandoned.housekeeping().run();

        assertHolds(swapping, "1 dan 3 " + NOON, "2 ann 2 " + NOON);
        assertHolds(abandoned, "1 old 1 " + NOON);
        assertThat(server.cli("KEYS", "*~*")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gone", "going"})
    void aDeletedNameStartsItsNextGenerationEmpty(String name) {
        assertHolds(boards.plain(name).build(store));

        assertThat(server.cli("ZRANGE", "lb:{boards}", "0", "-1")).contains(name + " LIVE 2 ");
        assertThat(server.cli("KEYS", "*:" + name + ":1:*")).isEmpty();
    }

    @Test
    void archivedPeriodsStayUntilTheirTimeAndAreThenReadFromTheArchive(@TempDir Path folder) throws IOException {
        Tier tier = Tier.of(ArchiveFormatTest.unpackParquet(folder));
        Leaderboard wide = boards.wideHistory().archive(tier).build(store);
        Leaderboard capped = boards.cappedHistory().build(store);
        Leaderboard storeOnly = boards.wideHistory().build(store);
        assertHolds(capped.periodAt(day(-10)), "1 ann 3 " + day(-10), "2 bob 2 " + day(-10), "3 cat 1 " + day(-10));

        boards.clock.set(day(4));
        storeOnly.housekeeping().run();
        assertHolds(storeOnly.periodAt(day(-1)), ArchiveFormatTest.YESTERDAY);
        wide.housekeeping().run();
        assertHolds(storeOnly.periodAt(day(-1)));
        assertHolds(storeOnly.periodAt(day(-10)), ArchiveFormatTest.TEN_DAYS_AGO);

        boards.clock.set(day(6));
        wide.housekeeping().run();
        assertHolds(storeOnly.periodAt(day(-10)));
        assertHolds(wide.periodAt(day(-10)), ArchiveFormatTest.TEN_DAYS_AGO);
        assertThat(wide.partitions()).containsExactly("room/1");
    }

    @Test
    void aRateLimitKnowsItsCountAndTheActionThatPassed() {
        Leaderboard likes = boards.plain("likes").shards(2).build(store);
        Action like = Action.of("LIKE", "post").actor("ann").at(NOON);
        try (Pipeline pipeline = Pipeline.builder(likes)
                .rules("likes = LIKE")
                .rateLimit(RateLimit.perActor(2, Duration.ofMinutes(1)))
                .build()) {
            assertThat(pipeline.submit(like.id("2")).drops()).isEmpty();
            assertThat(pipeline.submit(like.id("3")).drops())
                    .extracting(Drop::reason)
                    .containsExactly(Drop.Reason.RATE_LIMITED);
            assertThat(pipeline.submit(like.id("1")).drops())
                    .extracting(Drop::reason)
                    .containsExactly(Drop.Reason.DUPLICATE);
        }
        assertHolds(likes, "1 post 2 " + NOON);
    }

    @Test
    void aConsumerFindsItsCheckpointAndSkipsWhatTheMarksCover() {
        String source = "q1Sh-9_ISia_zwGINzRvyQ:3";
        Leaderboard fed = boards.plain("fed").build(store);
        Action gift = Action.of("GIFT", "ann").actor("bob").at(NOON);
        assertHolds(fed, "1 ann 2 " + NOON, "2 bob 1 " + NOON);
        try (Pipeline pipeline = Pipeline.builder(fed)
                .rules("fed = GIFT * 2\nfed for actor = GIFT")
                .build()) {
            Feed feed = new Feed(pipeline, "hot list");
            assertThat(feed.group().checkpoints(List.of(source))).containsExactly(42L);

            List<Feed.Entry> oldAndNew =
                    List.of(new Feed.Entry(41, gift, drop -> {}), new Feed.Entry(42, gift, drop -> {}));
            feed.write(List.of(new Feed.Stretch(source, 0, 43, oldAndNew)), () -> {});
        }
        assertHolds(fed, "1 ann 4 " + NOON, "2 bob 2 " + NOON);
    }

    @Test
    void friendsAndSnapshotsAreServedWithoutARebuild() {
        Duration hour = Duration.ofHours(1);
        StoredFriends friends = StoredFriends.in(store);
        SnapshotCache named = SnapshotCache.hot(store)
                .ttl(hour)
                .timeout(Duration.ofMinutes(1))
                .details(members -> Map.of())
                .friends(friends)
                .friendThreshold(1)
                .friendTtl(hour)
                .build();
        SnapshotCache versioned = SnapshotCache.hot(store)
                .topSize(2)
                .timeout(Duration.ofMinutes(1))
                .checkVersionEvery(Duration.ofMillis(10))
                .build();
        Leaderboard steps = named.wrap(boards.steps().build(store));
        RankPage laps = versioned.wrap(boards.laps().build(store)).top(2);

        assertThat(friends.friendsOf("ann")).containsExactlyInAnyOrder("bob", ODD);
        assertThat(friends.friendsOf(ODD)).containsExactly("ann");
        assertThat(rows(steps.top(9).entries())).isEqualTo(STEPS);
        assertThat(steps.top(2).entries())
                .extracting(RankEntry::details)
                .containsExactly(Map.of(), Map.of("name", "Ann \"安\""));
        assertThat(rows(named.amongFriends(steps, "ann").top(9).entries()))
                .containsExactly(
                        "1 ann 4200 2025-06-01T08:00:00.000000001Z",
                        "2 bob 4200 2025-06-01T09:00:00Z",
                        "3 " + ODD + " -5 2025-06-01T11:00:00Z");
        assertThat(rows(laps.entries())).isEqualTo(LAPS.subList(0, 2));
        assertThat(laps.total()).isEqualTo(3);
        assertThat(named.stats().rebuilds() + versioned.stats().rebuilds()).isZero();
    }

    @Test
    void cursorsLeadWhereTheyDid() throws IOException {
        Properties cursors = new Properties();
        cursors.load(new StringReader(Files.readString(FOLDER.resolve("cursors.properties"))));
        BiFunction<LeaderboardBuilder, String, List<String>> page = (board, name) -> rows(board.build(store)
                .page(Cursor.parse(cursors.getProperty(name)), 9)
                .entries());

        assertThat(page.apply(boards.steps(), "forward")).isEqualTo(STEPS.subList(2, 5));
        assertThat(page.apply(boards.steps(), "backward")).isEqualTo(STEPS.subList(0, 4));
        assertThat(page.apply(boards.steps(), "ranged")).isEqualTo(STEPS.subList(2, 4));
        assertThat(page.apply(boards.laps(), "packed")).isEqualTo(LAPS.subList(1, 3));
        assertThat(page.apply(boards.league(), "columns")).isEqualTo(LEAGUE.subList(2, 3));
    }
}
