package io.leaderboard.acceptance.model;

import static org.junit.jupiter.api.Assertions.assertAll;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Boards, teams and leagues with random settings against a model. {@code -Dleaderboard.seed=N} runs that seed alone. */
class FeaturePairsTest {
    private static final Long ONLY_SEED = Long.getLong("leaderboard.seed");
    private static final int MANY = 500;
    private static final int LEAGUE_EVERY = 20;

    @Test
    void aFewSeedsAgreeInMemory() {
        run(Site.inMemory(), 0, 20);
    }

    @Test
    void aFewSeedsAgreeOnRedis() {
        run(new Site.OnRedis(), 21, 4);
    }

    @Test
    @Tag("slow")
    void manySeedsAgreeInMemory() {
        runMany(Site::inMemory);
    }

    @Test
    @Tag("slow")
    void manySeedsAgreeOnRedis() {
        runMany(Site.OnRedis::new);
    }

    /** A run mostly waits for its own calls, so each half of the seeds gets a thread and a site of its own. */
    private static void runMany(Supplier<Site> sites) {
        CompletableFuture<Void> other = CompletableFuture.runAsync(
                () -> run(sites.get(), MANY / 2, MANY / 2), task -> new Thread(task).start());
        assertAll(() -> run(sites.get(), 0, MANY / 2), other::join);
    }

    private static void run(Site site, int first, int count) {
        try (site) {
            if (ONLY_SEED != null) {
                play(ONLY_SEED, site);
                return;
            }
            for (int seed = first; seed < first + count; seed++) {
                play(seed, site);
            }
        }
    }

    private static void play(long seed, Site site) {
        if (seed % LEAGUE_EVERY == 1) {
            LeagueRun.of(seed, site);
        } else {
            Run.of(seed, site);
        }
    }
}
