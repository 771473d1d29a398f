package io.leaderboard.archive.jdbc;

import static io.leaderboard.testkit.archive.DailyBoards.DAY;
import static io.leaderboard.testkit.archive.DailyBoards.FIRST_DAY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Leaderboard;
import io.leaderboard.archive.Archive;
import io.leaderboard.archive.Tier;
import io.leaderboard.testkit.archive.DailyBoards;
import io.leaderboard.testkit.archive.MemoryArchive;
import io.leaderboard.testkit.archive.SqlServer;
import io.leaderboard.testkit.archive.TrustedArchive;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** This server is too old to sync. The contract takes it for durable, so that its SQL is tested all the same. */
class ClickHouseTest extends ServerContract {
    @BeforeAll
    static void start() {
        use(SqlServer.clickHouse());
    }

    @Override
    protected Archive archive() {
        return TrustedArchive.of(super.archive());
    }

    @Test
    void aPeriodIsCopiedButStaysInTheStore() {
        try (DailyBoards boards = new DailyBoards()) {
            Leaderboard board = boards.build(Tier.of(super.archive()));
            DailyBoards.fill(board, 3);

            assertThatThrownBy(() -> boards.keepHouseOn(3, board))
                    .hasMessageContainingAll("cannot sync", "fsync_after_insert");

            assertThat(DailyBoards.stored(board)).hasSize(1);
            assertThat(boards.copiesIn(archive())).hasSize(1);
        }
    }

    @Test
    void aPeriodStaysInTheEarlierTier() {
        try (DailyBoards boards = new DailyBoards()) {
            MemoryArchive first = new MemoryArchive();
            Leaderboard board = boards.build(Tier.of(first).retention(DAY.multipliedBy(4)), Tier.of(super.archive()));
            DailyBoards.fill(board, 3);

            assertThatThrownBy(() -> boards.keepHouseOn(6, board)).hasMessageContaining("cannot sync");

            assertThat(boards.copiesIn(first)).hasSize(1);
            assertThat(board.periodAt(FIRST_DAY).size()).isEqualTo(3);
        }
    }
}
