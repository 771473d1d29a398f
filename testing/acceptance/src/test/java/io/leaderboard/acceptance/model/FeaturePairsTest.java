package io.leaderboard.acceptance.model;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Boards with random settings against a model. {@code -Dleaderboard.seed=N} runs that seed alone. */
class FeaturePairsTest {
    private static final Long ONLY_SEED = Long.getLong("leaderboard.seed");
    private static final int MANY = 500;

    @Test
    void aFewSeedsAgreeInMemory() {
        run(Site.inMemory(), 0, 20);
    }

    @Test
    void aFewSeedsAgreeOnRedis() {
        run(new Site.OnRedis(), 20, 4);
    }

    @Test
    @Tag("slow")
    void manySeedsAgreeInMemory() {
        run(Site.inMemory(), 0, MANY);
    }

    @Test
    @Tag("slow")
    void manySeedsAgreeOnRedis() {
        run(new Site.OnRedis(), 0, MANY);
    }

    private static void run(Site site, int first, int count) {
        try (site) {
            if (ONLY_SEED != null) {
                Run.of(ONLY_SEED, site);
                return;
            }
            for (int seed = first; seed < first + count; seed++) {
                Run.of(seed, site);
            }
        }
    }
}
