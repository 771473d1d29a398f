package io.leaderboard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.internal.catalog.FeedRecord;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.testkit.MovableClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConsumerGroupsTest extends OnServer {
    @Test
    void aRetiredGroupIsShownAndHoldsThePeriodUntilItIsForgotten() {
        MovableClock clock = new MovableClock(MONDAY);
        List<String> settled = new ArrayList<>();
        Leaderboard board = define("race")
                .clock(clock)
                .resets(DAILY)
                .onClose("pay", settlement -> settled.add(settlement.period().id()))
                .build(store);
        FeedRecord retired = new FeedRecord(
                "old-feed",
                new FeedRecord.Origin("cluster", "actions", "id"),
                null,
                List.of(new FeedRecord.Progress(0, MONDAY)));
        BoardHandle.behind(board)
                .board()
                .registration()
                .records(StoredKind.CONSUMER_GROUPS)
                .putIfAbsent(retired.key(), retired.text())
                .join();
        board.submit("ann", 1);
        clock.advance(Duration.ofDays(1));

        board.housekeeping().run();
        assertThat(settled).isEmpty();
        assertThat(board.currentPeriod().previous().orElseThrow().isClosed()).isFalse();
        assertThat(succeed("describe race")).contains("'old-feed' reads 'actions', and has stored it up to " + MONDAY);
        assertThat(succeed("describe race --json")).contains("old-feed", MONDAY.toString());
        assertThat(run("forget-group race old-fed --yes").err()).contains("old-feed");

        succeed("forget-group race old-feed --yes");
        board.housekeeping().run();
        assertThat(settled).containsExactly("2025-03-10");
        assertThat(succeed("describe race")).contains("Consumer groups: none");
    }
}
