package io.leaderboard.mvc;

import io.leaderboard.BoardBackup;
import io.leaderboard.BoardPeriod;
import io.leaderboard.Erasure;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.LoggedSubmission;
import io.leaderboard.Progress;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.RankedResult;
import io.leaderboard.Reset;
import io.leaderboard.Score;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.archive.PeriodEntry;
import io.leaderboard.archive.PeriodTop;
import io.leaderboard.cache.BoardMirror;
import io.leaderboard.cache.CacheStats;
import io.leaderboard.cache.MirrorStats;
import io.leaderboard.cache.SnapshotCache;
import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.ActionResult;
import io.leaderboard.ingest.GrowthCheck;
import io.leaderboard.ingest.Pipeline;
import io.leaderboard.ingest.Suspect;
import io.leaderboard.league.Cohort;
import io.leaderboard.league.League;
import io.leaderboard.testkit.FirstItem;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.watch.BoardWatch;
import io.leaderboard.watch.TopDifference;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** A user's controller, which returns each kind of result as it is. */
@RestController
class Results implements AutoCloseable {
    private static final Instant YESTERDAY = Instant.parse("2025-06-01T10:00:00Z");
    private static final Reset DAILY = Reset.daily(ZoneOffset.UTC);

    private final MovableClock clock = new MovableClock(YESTERDAY);
    private final SnapshotCache cache = SnapshotCache.builder()
            .timeout(Duration.ofMinutes(1))
            .details(members -> Map.of("ann", Map.of("name", "Ann")))
            .build();
    private final Leaderboard steps;
    private final League league;
    private final BoardMirror mirror;
    private final BoardWatch watch;

    Results(LeaderboardStore store) {
        steps = cache.wrap(Leaderboard.builder("steps")
                .resets(DAILY)
                .keepSubmissions(Duration.ofDays(7))
                .clock(clock)
                .manualHousekeeping()
                .build(store));
        steps.submit("ann", 1);
        clock.advance(Duration.ofDays(1));
        steps.submit("ann", Long.MAX_VALUE);
        league = League.builder("daily")
                .tiers("bronze", "silver")
                .reset(DAILY)
                .details(cache::withDetails)
                .clock(clock)
                .manualHousekeeping()
                .build(store);
        league.submit("ann", 5);
        mirror = BoardMirror.builder(steps).start();
        mirror.awaitLoaded(Duration.ofMinutes(1));
        watch = BoardWatch.of(steps, 1);
    }

    @GetMapping("/cached")
    RankPage cached() {
        return steps.top(1);
    }

    @GetMapping("/mirrored")
    CompletionStage<RankPage> mirrored() {
        return mirror.board().async().page(1, 1, "ann");
    }

    @GetMapping("/entry")
    ResponseEntity<RankEntry> entry() {
        return ResponseEntity.of(steps.entry("ann"));
    }

    @GetMapping("/score")
    Score score() {
        return steps.entry("ann").orElseThrow().score();
    }

    @GetMapping("/submit")
    SubmitResult submit() {
        return steps.submit("bob", 1);
    }

    @GetMapping("/ranked")
    RankedResult ranked() {
        return steps.submitAndRank(Submission.of("cat", 100));
    }

    @GetMapping("/log")
    List<LoggedSubmission> log() {
        return steps.submissions("ann");
    }

    @GetMapping("/period")
    BoardPeriod period() {
        return steps.currentPeriod();
    }

    @GetMapping("/places")
    List<PeriodEntry> places() {
        return steps.history().entries("ann", YESTERDAY, clock.instant());
    }

    @GetMapping("/tops")
    List<PeriodTop> tops() {
        return steps.history().top(1, YESTERDAY, clock.instant());
    }

    @GetMapping("/erasure")
    Erasure erasure() {
        return steps.erase(List.of("nobody"));
    }

    @GetMapping("/progress")
    Progress progress() throws IOException {
        return BoardBackup.write(steps, OutputStream.nullOutputStream());
    }

    @GetMapping("/cohort")
    Cohort cohort() {
        return league.cohortOf("ann").orElseThrow();
    }

    @GetMapping("/action")
    ActionResult action() {
        try (Pipeline pipeline = Pipeline.builder(steps).rules("steps = WALK").build()) {
            return pipeline.submit(Action.of("FLY", "ann").at(YESTERDAY));
        }
    }

    @GetMapping("/suspects")
    List<Suspect> suspects() {
        return GrowthCheck.of(steps, DAILY, 1).run();
    }

    @GetMapping("/cache")
    CacheStats cacheStats() {
        return cache.stats();
    }

    @GetMapping("/mirror")
    MirrorStats mirrorStats() {
        return mirror.stats();
    }

    @GetMapping("/difference")
    CompletableFuture<TopDifference> difference() {
        return FirstItem.of(watch.differences());
    }

    @Override
    public void close() {
        watch.close();
        mirror.close();
    }
}
