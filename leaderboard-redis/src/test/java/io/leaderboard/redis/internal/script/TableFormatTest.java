package io.leaderboard.redis.internal.script;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Aggregation;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.SortOrder;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.model.ScoreCodec;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableFormatTest {
    @Test
    void theFormatsOfPastBoardsDoNotPileUp() {
        TableFormat first = TableFormat.of(keepingEventIdsFor(1));
        assertThat(TableFormat.of(keepingEventIdsFor(1))).isSameAs(first);

        for (int seconds = 2; seconds < 5_000; seconds++) {
            assertThat(TableFormat.of(keepingEventIdsFor(seconds)).has(Feature.EXACT))
                    .isTrue();
        }

        assertThat(TableFormat.of(keepingEventIdsFor(1))).isNotSameAs(first);
    }

    private static Rules keepingEventIdsFor(int seconds) {
        ScoreCodec codec = ScoreCodec.of(ScoreEncoding.EXACT, List.of(SortOrder.HIGHEST_FIRST));
        return new Rules(
                Aggregation.SUM, codec, false, 0, null, false, 0, false, false, Duration.ofSeconds(seconds), null);
    }
}
