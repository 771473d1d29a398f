package io.leaderboard.internal.roster;

import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.spi.shared.Rosters.Edit;
import io.leaderboard.internal.value.Names;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * The notes, at one moment, of the teams whose members have changed. A note is written with the change, and stays until somebody has
 * worked the team out again. Its methods block.
 */
public final class ChangedTeams {
    private static final String NOTES = "d/";
    /** No escaped name has this character. Alone it stands for every team, and with a token for a caller who waits. */
    private static final String NO_TEAM = NOTES + "@";

    private final Roster roster;
    private final List<Map.Entry<String, String>> notes;

    public ChangedTeams(Roster roster) {
        this.roster = roster;
        notes = roster.under(NOTES).toList();
    }

    /** Each note has a new value, so that a reader of an earlier one does not remove it. */
    static Edit note(String escapedTeam, String token) {
        return new Edit(Edit.Kind.PUT, NOTES + escapedTeam, token);
    }

    static Edit noteAll() {
        return new Edit(Edit.Kind.PUT, NO_TEAM, Names.randomToken());
    }

    /** Has every team worked out again, if this board ranks teams. A team that was taken off it may have no change of its own. */
    public static void noteAllIfOfTeams(Board board) {
        if (board.ranksTeams()) {
            new Roster(board).change(List.of(noteAll()), false);
        }
    }

    /** Writes a note that names no team. The result tells whether somebody has since worked off all that had changed before it. */
    public static BooleanSupplier request(Roster roster) {
        String key = NO_TEAM + Names.randomToken();
        roster.change(List.of(new Edit(Edit.Kind.PUT, key, "-")), false);
        return () -> roster.get(List.of(key)).isEmpty();
    }

    public boolean coverAll() {
        return notes.stream().anyMatch(note -> note.getKey().equals(NO_TEAM));
    }

    public Stream<String> teams() {
        return notes.stream()
                .map(Map.Entry::getKey)
                .filter(key -> !key.startsWith(NO_TEAM))
                .map(key -> Names.unescape(key.substring(NOTES.length())));
    }

    /** Removes those of the notes that have not been written again since. */
    public void remove() {
        Paged.forEachPiece(
                notes.stream().map(note -> new Edit(Edit.Kind.REMOVE, note.getKey(), note.getValue())),
                Roster.PREFIXES_AT_ONCE,
                piece -> roster.change(piece, false));
    }
}
