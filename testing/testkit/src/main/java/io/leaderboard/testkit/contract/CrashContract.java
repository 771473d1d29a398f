package io.leaderboard.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.testkit.Crash;
import io.leaderboard.testkit.DyingStore;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Cuts each kind of work off after its first operation, then after its second, and so on to its end. */
abstract class CrashContract extends Topic {
    CrashContract(StoreContract contract) {
        super(contract);
    }

    @ParameterizedTest
    @EnumSource
    void theNextRunCompletesWhatADeadOneLeft(Crash crash) {
        int step = 0;
        boolean died = true;
        while (died) {
            step += crashStride();
            Crash.Stage stage = new Crash.Stage(crash + "-" + step, encoding());
            crash.prepare(stage, store());
            try (DyingStore dying = DyingStore.failing(store())) {
                crash.run(stage, dying, step, Duration.ofSeconds(30));
                died = dying.isDead();
            }
            try {
                crash.recover(stage, store());
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("after a death at step " + step + ": " + e.getMessage(), e);
            }
        }
        assertThat(step).as("steps").isGreaterThan(10);
    }
}
