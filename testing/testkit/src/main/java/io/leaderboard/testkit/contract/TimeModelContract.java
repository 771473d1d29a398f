package io.leaderboard.testkit.contract;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded runs under a moving clock. {@code -Dleaderboard.seed=N} starts from another seed. */
abstract class TimeModelContract extends Topic {
    private static final long FIRST_SEED = Long.getLong("leaderboard.seed", 0);
    private static final int SEEDS = 4;

    TimeModelContract(StoreContract contract) {
        super(contract);
    }

    @Override
    boolean comparesWithModel() {
        return true;
    }

    @Test
    void viewsWindowsClosingsAndPartitionsAgreeWithTheModel() {
        seeds(FIRST_SEED, SEEDS).forEach(this::run);
    }

    static IntStream rounds() {
        return IntStream.range(1, 24);
    }

    @ParameterizedTest
    @MethodSource("rounds")
    @Tag("slow")
    void manyMoreSeedsAgreeWithTheModel(int round) {
        seeds(FIRST_SEED + round * (long) SEEDS, SEEDS).forEach(this::run);
    }

    private void run(long seed) {
        try {
            new TimeModelRun(this, seed).run();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
        }
    }
}
