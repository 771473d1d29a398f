package io.leaderboard.internal.model;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Aggregation;
import io.leaderboard.DefinitionConflictException;
import io.leaderboard.RankStyle;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.SortOrder;
import io.leaderboard.internal.model.period.AllTime;
import java.util.List;
import org.junit.jupiter.api.Test;

class DefinitionTest {
    private static Definition define(RankStyle style, int shards) {
        return new Definition(
                Aggregation.SUM,
                List.of(SortOrder.HIGHEST_FIRST),
                style,
                ScoreEncoding.EXACT,
                0,
                shards,
                0,
                0,
                List.of(AllTime.INSTANCE),
                0,
                false,
                null,
                null,
                null);
    }

    @Test
    void aConflictNamesEachSettingThatDiffers() {
        Definition ours = define(RankStyle.ORDINAL, 4);
        ours.checkAgainst("steps", ours.text());

        assertThatThrownBy(() ->
                        ours.checkAgainst("steps", define(RankStyle.DENSE, 1).text() + ";later=1"))
                .isInstanceOf(DefinitionConflictException.class)
                .hasMessageContainingAll(
                        "rankStyle is DENSE in the store but ORDINAL here",
                        "shards is 1 in the store but 4 here",
                        "later is 1 in the store but not set here")
                .hasMessageNotContaining("aggregation");
    }

    @Test
    void anotherFormatIsRefusedWhateverItsSettings() {
        Definition ours = define(RankStyle.ORDINAL, 1);

        assertThatThrownBy(() -> ours.checkAgainst("steps", ours.text().replace("format=1", "format=9")))
                .hasMessageContaining("stored in format 9");
    }

    @Test
    void denseRanksNeedOneShard() {
        assertThatThrownBy(() -> define(RankStyle.DENSE, 2)).hasMessageContaining("DENSE needs one shard");
    }
}
