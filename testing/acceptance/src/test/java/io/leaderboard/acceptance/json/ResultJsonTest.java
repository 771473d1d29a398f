package io.leaderboard.acceptance.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.leaderboard.BoardBackup;
import io.leaderboard.BoardPeriod;
import io.leaderboard.Cursor;
import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.RankPage;
import io.leaderboard.RankedResult;
import io.leaderboard.Reset;
import io.leaderboard.Score;
import io.leaderboard.SortOrder;
import io.leaderboard.Submission;
import io.leaderboard.archive.History;
import io.leaderboard.archive.Tier;
import io.leaderboard.archive.jdbc.JdbcArchive;
import io.leaderboard.cache.BoardMirror;
import io.leaderboard.cache.SnapshotCache;
import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.ActionResult;
import io.leaderboard.ingest.GrowthCheck;
import io.leaderboard.ingest.Pipeline;
import io.leaderboard.league.Cohort;
import io.leaderboard.league.League;
import io.leaderboard.testkit.FirstItem;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.watch.BoardWatch;
import io.leaderboard.watch.TopDifference;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Results have one JSON shape, on bare mappers of Jackson 2 and Jackson 3. */
class ResultJsonTest {
    private static final Instant NOW = Instant.parse("2025-06-02T10:00:00Z");
    private static final Reset DAILY = Reset.daily(ZoneOffset.UTC);
    private static final ObjectMapper JACKSON_2 = new ObjectMapper();
    private static final JsonMapper JACKSON_3 = new JsonMapper();

    /** These are not one field for each accessor, and have tests of their own. */
    private static final List<Class<?>> OWN_FORM =
            List.of(Score.class, Cursor.class, Reset.class, BoardPeriod.class, Cohort.class);

    private final MovableClock clock = new MovableClock(NOW);
    private final InMemoryStore store = InMemoryStore.create(clock);

    @AfterEach
    void closeStore() {
        store.close();
    }

    @Test
    void everyResultTypeHasAFieldForEachAccessorAndNoOther() throws Exception {
        List<Object> samples = samples();
        assertThat(ResultTypes.all()).containsAll(OWN_FORM).contains(RankPage.class, TopDifference.class);

        for (Class<?> type : ResultTypes.all()) {
            if (!OWN_FORM.contains(type)) {
                List<Object> ofType = samples.stream().filter(type::isInstance).toList();
                assertThat(ofType)
                        .as("samples of %s, which needs a JSON shape unless it is a handle", type)
                        .isNotEmpty();
                for (Object sample : ofType) {
                    assertThat(json(sample).propertyNames())
                            .as("fields of %s", sample.getClass())
                            .containsExactlyInAnyOrderElementsOf(ResultTypes.accessorsOf(type));
                }
            }
        }
    }

    @Test
    void aPageIsWrittenAsTheManualShows() throws IOException {
        Leaderboard laps = board("laps").decimals(3).build(store);
        laps.submit("ann", new BigDecimal("92.608"));
        String manual = Files.readString(Path.of("../../docs/boards.md"));
        int start = manual.indexOf("```json") + "```json".length();

        assertJson(laps.top(10), manual.substring(start, manual.indexOf("```", start)));
    }

    @Test
    void aCachedPageHasDetailsAndACursorThatLeadsOn() throws IOException {
        Leaderboard steps = steps();
        JsonNode page = json(cache().wrap(steps).top(1));

        assertThat(page.at("/entries/0/details/name").asString()).isEqualTo("Ann");
        assertThat(steps.page(Cursor.parse(page.get("next").asString()), 1)
                        .entries()
                        .get(0)
                        .member())
                .isEqualTo("bob");
    }

    @Test
    @Tag("slow")
    void archivedPagesAndHistoryHaveDetails(@TempDir Path folder) throws IOException {
        JdbcDataSource database = new JdbcDataSource();
        database.setURL("jdbc:h2:" + folder.resolve("db"));
        JdbcArchive archive = JdbcArchive.in(database);
        archive.createSchema();
        Leaderboard steps = cache().wrap(board("steps")
                .resets(DAILY)
                .closeAfter(Duration.ZERO)
                .retention(Duration.ZERO)
                .archive(Tier.of(archive))
                .build(store));
        steps.submit("ann", 4_200);
        clock.advance(Duration.ofDays(2));
        steps.housekeeping().run();
        History history = steps.history();

        assertThat(List.of(
                        json(steps.periodAt(NOW).top(1)).at("/entries/0"),
                        json(history.latestArchived().orElseThrow().top(1)).at("/entries/0"),
                        json(history.top(1, NOW, clock.instant())).at("/0/page/entries/0"),
                        json(history.entries("ann", NOW, clock.instant())).at("/0/entry")))
                .containsOnly(parse("""
                {'member': 'ann', 'rank': 1, 'rankMargin': 0, 'score': ['4200'], 'achievedAt': '2025-06-02T10:00:00Z',
                 'metadata': null, 'details': {'name': 'Ann'}}
                """));
    }

    @Test
    void anEstimatedOwnEntryHasItsMarginAndDetails() throws IOException {
        Leaderboard power = board("power").exactTop(3).build(store);
        power.submitAll(IntStream.range(0, 500)
                .mapToObj(i -> Submission.of(i == 9 ? "ann" : "m" + i, i))
                .toList());

        JsonNode own = json(cache().withDetails(power).page(1, 2, "ann")).get("ownEntry");

        assertThat(own.get("rankMargin").asLong())
                .isPositive()
                .isGreaterThanOrEqualTo(Math.abs(own.get("rank").asLong() - 491));
        assertThat(own.at("/details/name").asString()).isEqualTo("Ann");
    }

    @Test
    void scoresKeepEveryDigit() throws IOException {
        assertJson(Score.of(Long.MAX_VALUE, -2), "['9223372036854775807', '-2']");
        assertJson(Score.ofUnscaled(18, 1), "['0.000000000000000001']");

        Leaderboard fine = board("fine")
                .decimals(9)
                .order(SortOrder.HIGHEST_FIRST, SortOrder.LOWEST_FIRST)
                .keepSubmissions(Duration.ofDays(1))
                .build(store);
        fine.submit("ann", new BigDecimal("1E-9"), BigDecimal.TEN);
        assertThat(json(fine.submissions("ann")).at("/0/values")).isEqualTo(parse("['0.000000001', '10.000000000']"));
    }

    @Test
    void aRankedResultHasTheOutcomeAndTheRanks() throws IOException {
        JsonNode ranked = json(steps().submitAndRank(Submission.of("bob", 5_000)));

        assertThat(ranked.get("result")).isEqualTo(parse("""
                {'member': 'bob', 'outcome': 'APPLIED', 'score': ['5310'], 'previousScore': ['310'], 'rejection': null, 'failure': null}
                """));
        assertThat(ranked.get("previousRank")).isEqualTo(parse("2"));
        assertThat(ranked.at("/overtaken/0/member").asString()).isEqualTo("ann");
    }

    @Test
    void aFailureShowsNoMessageAndNoStackTrace() throws IOException {
        Leaderboard steps = steps();
        store.close();

        assertThat(json(steps.submitAll(List.of(Submission.of("ann", 1)))).at("/0/failure"))
                .isEqualTo(parse("{'reason': 'CLOSED', 'mayHaveApplied': false}"));
    }

    @Test
    void aPeriodIsItsNameAndItsTimes() throws IOException {
        assertJson(
                steps().currentPeriod(),
                "{'id': '2025-06-02', 'reset': '%s', 'start': '2025-06-02T00:00:00Z', 'end': '2025-06-03T00:00:00Z'}"
                        .formatted(DAILY));

        JsonNode allTime = json(board("ever").build(store).currentPeriod());
        assertThat(List.of(allTime.get("start"), allTime.get("end"))).allMatch(JsonNode::isNull);
        assertThat(ResultTypes.accessorsOf(BoardPeriod.class))
                .as("a new accessor needs a field, or a place among those left out")
                .containsExactlyInAnyOrder(
                        "id",
                        "reset",
                        "start",
                        "end",
                        "previous",
                        "next",
                        "isClosed",
                        "close",
                        "size",
                        "stream",
                        "async");
    }

    @Test
    void aCohortHasItsMembersAndTheirMoves() throws IOException {
        League league = League.builder("weekly")
                .tiers("bronze", "silver")
                .promote(1)
                .clock(clock)
                .manualHousekeeping()
                .reset(Reset.weekly(ZoneOffset.UTC))
                .build(store);
        league.submit("ann", 20);
        league.submit("bob", 10);
        JsonNode cohort = json(league.cohortOf("ann").orElseThrow());

        assertThat(cohort.propertyNames()).hasSize(4).containsAll(ResultTypes.accessorsOf(Cohort.class));
        assertThat(cohort.at("/ranking/entries/1/member").asString()).isEqualTo("bob");
        assertThat(cohort.get("moveOf")).isEqualTo(parse("{'ann': 'PROMOTED', 'bob': 'STAYS'}"));
    }

    @Test
    void aRankingIsRefusedWithTheCause() {
        Leaderboard steps = steps();
        for (Object ranking : List.of(steps, steps.among(List.of("ann")))) {
            assertThatThrownBy(() -> JACKSON_2.writeValueAsString(ranking)).hasMessageContaining("top(10)");
            assertThatThrownBy(() -> JACKSON_3.writeValueAsString(ranking)).hasMessageContaining("top(10)");
        }
    }

    private List<Object> samples() throws Exception {
        Leaderboard steps = steps();
        SnapshotCache cache = cache();
        RankedResult ranked = steps.submitAndRank(Submission.of("cat", 900));
        List<Object> samples = new ArrayList<>(
                List.of(ranked, ranked.result(), Submission.of("cat", 1).at(NOW)));
        List<RankPage> pages = new ArrayList<>(List.of(
                steps.page(2, 1, "ann"),
                steps.among(List.of("ann")).top(1),
                cache.wrap(steps).top(2),
                cache.wrap(steps).page(1, 2, "bob")));
        try (BoardMirror mirror = BoardMirror.builder(steps).start()) {
            mirror.awaitLoaded(Duration.ofSeconds(30));
            pages.add(mirror.board().page(1, 2, "bob"));
            samples.add(mirror.stats());
        }
        samples.addAll(pages);
        pages.forEach(page -> samples.addAll(page.entries()));
        samples.add(cache.stats());

        TopDifference difference = firstDifference(steps);
        samples.addAll(
                List.of(difference, difference.page(), difference.changes().get(0)));
        try (Pipeline pipeline =
                Pipeline.builder(steps).rules("steps = WALK * 2").build()) {
            ActionResult unknown = pipeline.submit(Action.of("FLY", "ann").at(NOW));
            samples.addAll(List.of(
                    pipeline.submit(Action.of("WALK", "ann")),
                    unknown,
                    unknown.action(),
                    unknown.drops().get(0)));
        }
        samples.addAll(steps.submissions("ann"));
        samples.add(BoardBackup.write(steps, OutputStream.nullOutputStream()));
        samples.add(steps.erase(List.of("cat")));

        clock.advance(Duration.ofDays(1));
        samples.addAll(steps.history().entries("ann", NOW, clock.instant()));
        samples.addAll(steps.history().top(1, NOW, clock.instant()));
        steps.submit("ann", 1_000_000);
        samples.addAll(GrowthCheck.of(steps, DAILY, 1).run());
        return samples;
    }

    private static TopDifference firstDifference(Leaderboard board) throws Exception {
        try (BoardWatch watch = BoardWatch.of(board, 2)) {
            return FirstItem.of(watch.differences()).get(30, TimeUnit.SECONDS);
        }
    }

    private LeaderboardBuilder board(String name) {
        return Leaderboard.builder(name).clock(clock).manualHousekeeping();
    }

    private Leaderboard steps() {
        Leaderboard steps =
                board("steps").resets(DAILY).keepSubmissions(Duration.ofDays(7)).build(store);
        steps.submit("ann", 4_200);
        steps.submit("bob", 310);
        return steps;
    }

    private static SnapshotCache cache() {
        return SnapshotCache.builder()
                .timeout(Duration.ofSeconds(30))
                .details(members -> Map.of("ann", Map.of("name", "Ann")))
                .build();
    }

    private static void assertJson(Object result, String expected) throws IOException {
        assertThat(json(result)).isEqualTo(parse(expected));
    }

    private static JsonNode json(Object result) throws IOException {
        String text = JACKSON_2.writeValueAsString(result);
        assertThat(JACKSON_3.writeValueAsString(result)).isEqualTo(text);
        return JACKSON_3.readTree(text);
    }

    private static JsonNode parse(String text) {
        return JACKSON_3.readTree(text.replace('\'', '"'));
    }
}
