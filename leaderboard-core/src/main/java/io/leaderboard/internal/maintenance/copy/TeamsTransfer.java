package io.leaderboard.internal.maintenance.copy;

import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.HandlerRecords;
import io.leaderboard.internal.catalog.Inventory;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.Shards;
import io.leaderboard.internal.catalog.StoredBoards;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.maintenance.CopyHold;
import io.leaderboard.internal.model.BoardSettings;
import io.leaderboard.internal.model.Options;
import io.leaderboard.internal.roster.FencedWrites;
import io.leaderboard.internal.roster.Roster;
import io.leaderboard.internal.roster.RosterTransfer;
import io.leaderboard.internal.roster.TeamBoards;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.TeamNames;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Exports and loads the teams of a board. Each set of teams is a board of its own with a roster. Only its closed periods are
 * exported, because the target works the open ones out again. Its methods block.
 */
final class TeamsTransfer {
    private TeamsTransfer() {}

    /** Returns the target's board for the teams of an export, after registering it if it is missing. */
    static Board boardLike(Header teams, Board members) {
        BoardSettings settings = new BoardSettings(
                nameOn(members, teams.board()),
                TeamBoards.withScoresOf(members.definition(), teams.definition()),
                Options.plain(members.registration().options().clock()));
        return StoredBoards.openOrRegister(settings, teams.revision(), members.backend());
    }

    /** This must come ahead of the floors, so that no membership is forgotten which a period above them needs. */
    static void exportMemberships(Board board, Consumer<Item> sink) {
        if (board.ranksTeams()) {
            new RosterTransfer(new Roster(board)).export(records -> sink.accept(new Item.Memberships(records)));
        }
    }

    /** Empties the open periods of a held board of teams, to which a load would add. No write that began before the hold can follow. */
    static void clearOpenPeriods(Board board) {
        if (board.ranksTeams()) {
            new Roster(board).verify();
            Stream.of(FencedWrites.LIVE, FencedWrites.FINAL)
                    .forEach(source -> new FencedWrites(board, source).write(List::of));
            Shards shards = ShardSet.root(board).shards();
            Inventory inventory = Futures.await(shards.inventory());
            inventory.periods().stream()
                    .filter(period ->
                            !Futures.await(ShardSet.root(board).floors().hasClosed(period)))
                    .forEach(period -> Futures.awaitWrite(shards.dropTable(period.tableName())));
        }
    }

    static void copy(Board source, Board target) {
        for (Board from : TeamBoards.of(source)) {
            Header header = Header.of(from);
            Board to = boardLike(header, target);
            String holder = ShardSet.root(from).id();
            CopyHold hold = new CopyHold(ShardSet.root(to));
            hold.take(holder);
            clearOpenPeriods(to);
            copyHandlers(from, to, name -> true);
            Load load = new Load(header, ShardSet.root(to), holder, null, (members, skipped) -> {});
            new Export(ShardSet.root(from), true, Export.Purpose.COPY, load).run(header);
            new RosterTransfer(new Roster(from)).findMissingFrom(new Roster(to), member -> {
                throw SourceState.changed("the team of '" + member + "' in " + ShardSet.root(from));
            });
            load.finish();
            copyHandlers(source, target, Names.escape(TeamNames.handler(TeamNames.teamsOf(from.name())))::equals);
            hold.release(holder);
        }
    }

    /** The target's teams may be built only later, and are then still owed the periods that end meanwhile. */
    private static void copyHandlers(Board from, Board to, Predicate<String> escapedNames) {
        from.declarations()
                .storedHandlers()
                .records()
                .filter(handler -> escapedNames.test(handler.getKey()))
                .forEach(handler -> new HandlerRecords(to).adopt(handler.getKey(), handler.getValue(), true));
    }

    /** Compares the present memberships, from which the open periods follow. */
    static void verify(Board source, Board target, Consumer<String> report) {
        for (Board from : TeamBoards.of(source)) {
            String teams = "the teams '" + TeamNames.teamsOf(from.name()) + "'";
            Optional<Roster> theirs =
                    TeamBoards.open(nameOn(target, from.name()), target).map(Roster::new);
            if (theirs.isEmpty()) {
                report.accept("the target lacks " + teams);
                continue;
            }
            Roster own = new Roster(from);
            Consumer<String> differs = member -> report.accept("'" + member + "' is in another of " + teams);
            new RosterTransfer(own).findMissingFrom(theirs.get(), differs);
            new RosterTransfer(theirs.get()).findMissingFrom(own, differs);
        }
    }

    private static String nameOn(Board members, String board) {
        return TeamNames.board(members.name(), TeamNames.teamsOf(board));
    }
}
