package io.leaderboard.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each rule of the checker can fail. */
class WriteHistoryTest {
    private final WriteHistory history = new WriteHistory();
    private final WriteHistory.Write write = history.next();

    private WriteHistory.Verdict endsWith(long score) {
        return history.check(Map.of(write.member(), score));
    }

    @Test
    void anAcknowledgedWriteMustBeThereAndBeRead() {
        history.acknowledged(write, 1);
        history.read(write.member(), history.promised(write.member()), 0);

        assertThat(endsWith(1).lost()).isZero();
        assertThat(endsWith(0).lost()).isOne();
        assertThat(endsWith(1).unseen()).isOne();
    }

    @Test
    void aRefusedWriteMustBeAbsent() {
        assertThat(endsWith(0).violations()).isEmpty();
        assertThat(endsWith(1).violations()).singleElement().asString().startsWith("surely not applied");
    }

    @Test
    void anUnknownWriteMayCountOnceAtMost() {
        history.mayHaveApplied(write);

        assertThat(endsWith(0).violations()).isEmpty();
        assertThat(endsWith(1).violations()).isEmpty();
        assertThat(endsWith(2).violations()).singleElement().asString().startsWith("counted twice");
    }

    @Test
    void aPageMustBeInOrderWithoutARepeat() {
        try (LeaderboardStore store = InMemoryStore.create()) {
            Leaderboard board = Leaderboard.builder("steps").build(store);
            board.submit("ann", 0);
            board.submit("bob", 0);
            List<RankEntry> page = board.top(2).entries();
            history.page(page);
            assertThat(endsWith(0).violations()).isEmpty();

            history.page(List.of(page.get(1), page.get(0)));
            assertThat(endsWith(0).violations()).singleElement().asString().contains("out of order");
            history.page(List.of(page.get(0), page.get(0)));
            assertThat(endsWith(0).violations()).anyMatch(found -> found.contains("repeats"));
        }
    }
}
