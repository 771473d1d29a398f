package io.leaderboard.testkit.contract;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Seeded runs under a moving clock. {@code -Dleaderboard.seed=N} starts from another seed. */
abstract class TimeModelContract extends Topic {
    private static final long FIRST_SEED = Long.getLong("leaderboard.seed", 0);
    private static final int SEEDS = 4;

    TimeModelContract(StoreContract contract) {
        super(contract);
    }

    @Test
    void viewsWindowsClosingsAndPartitionsAgreeWithTheModel() {
        LongStream.range(FIRST_SEED, FIRST_SEED + SEEDS).forEach(this::run);
    }

    @Test
    @Tag("slow")
    void manyMoreSeedsAgreeWithTheModel() {
        LongStream.range(FIRST_SEED + SEEDS, FIRST_SEED + 24 * SEEDS).forEach(this::run);
    }

    private void run(long seed) {
        try {
            new TimeModelRun(this, seed).run();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
        }
    }
}
