package io.leaderboard.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LoggedSubmission;
import io.leaderboard.RankEntry;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import java.util.concurrent.atomic.AtomicInteger;

/** Gives one member after another a point and a thousand, and revokes the thousand. It repeats each call until that has succeeded. */
final class Refunds {
    private static final String PARTITION = "refunds";
    private static final int STEPS = 3;

    private final AtomicInteger done = new AtomicInteger();

    /** Returns false if the call has failed. */
    boolean step(Leaderboard board) {
        Leaderboard own = board.partition(PARTITION);
        String member = "r" + done.get() / STEPS;
        try {
            switch (done.get() % STEPS) {
                case 0 -> own.submit(Submission.of(member, 1_000).id("refunded").metadata("refunded"));
                case 1 -> own.submit(Submission.of(member, 1).id("kept"));
                default -> own.revoke(member, "refunded");
            }
            done.incrementAndGet();
            return true;
        } catch (StoreException e) {
            return false;
        }
    }

    void check(Leaderboard board) {
        Leaderboard own = board.partition(PARTITION);
        assertThat(done.get()).as("calls").isGreaterThan(STEPS);
        for (int i = 0; i < done.get() / STEPS; i++) {
            RankEntry entry = own.entry("r" + i).orElseThrow();
            assertThat(entry.score().longValue()).as("%s", entry).isOne();
            assertThat(entry.metadata()).isEmpty();
            assertThat(own.attemptsLeft(entry.member())).isEqualTo(WriteHistory.WRITES_PER_MEMBER - 1);
            assertThat(own.submissions(entry.member()))
                    .extracting(LoggedSubmission::revoked)
                    .containsExactly(false, true);
        }
    }
}
