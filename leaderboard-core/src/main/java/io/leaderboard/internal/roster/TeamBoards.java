package io.leaderboard.internal.roster;

import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.StoredBoards;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.model.Options;
import io.leaderboard.internal.value.TeamNames;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the boards that rank a board's teams, and derives their settings. */
public final class TeamBoards {
    private static final List<String> OF_SCORES = List.of("order", "rankStyle", "decimals");
    private static final List<String> OF_VIEWS = List.of("resets", "totals");

    private TeamBoards() {}

    /** Opens the boards of a board's teams. Blocks. */
    public static List<Board> of(Board members) {
        return evenIfPartlyDeleted(members).stream()
                .filter(board -> !board.registration().isKnownDeleted())
                .toList();
    }

    /** Works like {@link #of}, and adds those whose deletion was cut short. */
    public static List<Board> evenIfPartlyDeleted(Board members) {
        return StoredBoards.namesUnder(members.backend(), TeamNames.prefix(members.name()))
                .filter(name -> TeamNames.membersOf(name).equals(members.name()))
                .flatMap(name -> open(name, members).stream())
                .toList();
    }

    /** Opens the members' board, if this one ranks teams. Blocks. */
    public static Optional<Board> membersOf(Board teams) {
        return teams.ranksTeams()
                ? open(TeamNames.membersOf(teams.name()), teams)
                        .filter(members -> !members.registration().isKnownDeleted())
                : Optional.empty();
    }

    /** Opens a board in the store of another, with that one's clock. Blocks. */
    public static Optional<Board> open(String name, Board beside) {
        return StoredBoards.openStored(
                name, Options.plain(beside.registration().options().clock()), beside.backend());
    }

    /** Returns the settings of a new board for the teams of a board. */
    public static Definition definitionFor(Definition members) {
        Map<String, String> settings = Definition.settings("aggregation=SUM;encoding=EXACT;shards=1;keepBest=all");
        return Definition.parse(with(with(settings, members, OF_SCORES), members, OF_VIEWS));
    }

    public static Definition withScoresOf(Definition members, Definition teams) {
        return Definition.parse(with(Definition.settings(teams.text()), members, OF_SCORES));
    }

    public static Definition withViewsOf(Definition members, Definition teams) {
        return Definition.parse(with(Definition.settings(teams.text()), members, OF_VIEWS));
    }

    private static Map<String, String> with(Map<String, String> settings, Definition source, List<String> names) {
        Map<String, String> taken = Definition.settings(source.text());
        taken.keySet().retainAll(names);
        settings.keySet().removeAll(names);
        settings.putAll(taken);
        return settings;
    }
}
