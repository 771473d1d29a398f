package io.leaderboard.internal.maintenance.copy;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Inventory;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Exported;
import io.leaderboard.internal.spi.Part;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.StoredKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Looks through a backup before anything is written. It refuses a board that has scores, unless all of them are newer than a loss of
 * everything, because any others would count twice. It blocks.
 */
final class RestoreCheck implements Consumer<Item> {
    private final Board board;
    private final RowWrites rowWrites;
    private final boolean combines;
    private final Map<String, String> league = new HashMap<>();
    private ShardSet section;
    private long members;

    /** @param resumes whether an earlier run has passed this check and begun to write */
    RestoreCheck(Header header, Board board, boolean resumes) {
        this.board = board;
        section = ShardSet.root(board);
        header.checkRestoreInto(board.definition());
        rowWrites = new RowWrites(header.definition(), board, true);
        Stream<Inventory> held =
                ShardSet.all(board).map(each -> Futures.await(each.shards().inventory()));
        combines = !resumes && held.anyMatch(inventory -> !inventory.tables().isEmpty());
        if (combines && !header.board().equals(board.name())) {
            throw refusal("it has scores, and the backup is of board '" + header.board() + "'");
        }
        if (combines && Futures.await(board.records(StoredKind.SOURCES).hasAny())) {
            throw refusal("it has been filled from a copy or from another backup");
        }
        if (!resumes && new LeagueTransfer(board).hasSettled()) {
            throw refusal("the league has settled a period with the cohorts and tiers that it has now");
        }
    }

    /** Checks what needs all items. Returns how many rows the backup has. */
    long finish() {
        if (!league.isEmpty()) {
            new LeagueTransfer(board).rules().check(league);
        }
        return members;
    }

    @Override
    public void accept(Item item) {
        if (item instanceof Item.Rows rows) {
            members += rows.rows().size();
            rows.rows().forEach(row -> rowWrites.held(row.member(), row.sum()));
        } else if (item instanceof Item.Section next) {
            section = ShardSet.rootOr(board, next.partition());
            if (combines) {
                checkAllBorn();
            }
        } else if (item instanceof Item.Entry entry && entry.kind() == StoredKind.LEAGUE) {
            league.put(entry.key(), entry.value());
        } else if (combines && item instanceof Item.Numbers numbers) {
            String cause = switch (numbers.kind()) {
                case BIRTH -> section + " has not lost everything since the backup";
                case MARKS ->
                    "a consumer has been writing the same topic to it again. Let the consumer finish, if the topic has every record";
                case EVENT_IDS -> "events that the backup has counted have been sent to it again";
                default -> "";
            };
            if (!cause.isEmpty() && new NumberRouting(section, numbers).targetHasAny()) {
                throw refusal(cause);
            }
        }
    }

    /** A shard without a record of its birth is older than every backup. */
    private void checkAllBorn() {
        Inventory inventory = Futures.await(section.shards().inventory());
        for (Shard shard : inventory.existing()) {
            List<Exported.Entry> birth = new ArrayList<>();
            new TableScan(board.backend().moves(), shard, Part.BIRTH).runLoosely(birth::addAll);
            if (birth.isEmpty() && !inventory.statusOf(shard).tables().isEmpty()) {
                throw refusal(section + " has not lost everything since the backup");
            }
        }
    }

    private LeaderboardException refusal(String cause) {
        return new LeaderboardException("nothing was restored into board '" + board.name() + "', because " + cause
                + ". To go back to the backup, run the command restore with --replace, or restore under another name");
    }
}
