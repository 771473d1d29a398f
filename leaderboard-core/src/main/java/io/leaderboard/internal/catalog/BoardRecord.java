package io.leaderboard.internal.catalog;

import io.leaderboard.DefinitionConflictException;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.model.Revision;
import io.leaderboard.internal.spi.Owners;
import io.leaderboard.internal.value.Limits;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.StoredText;

/**
 * A board's entry in the registry. The entry stays after the board is deleted, so that an old handle can tell a deleted
 * board from a server that has lost its data.
 *
 * @param generation counts the boards that have had this name
 * @param definition the stored form of the definition, or empty once the board is deleted
 */
record BoardRecord(State state, long generation, String definition) {
    enum State {
        LIVE,
        DELETING,
        DELETED
    }

    static BoardRecord live(long generation, Definition definition) {
        return new BoardRecord(State.LIVE, generation, definition.text());
    }

    static BoardRecord parse(String board, String text) {
        return StoredText.parse("definition of board '" + board + "'", text, BoardRecord::read, BoardRecord::text);
    }

    private static BoardRecord read(String text) {
        String[] parts = text.split(" ", 3);
        BoardRecord record = new BoardRecord(State.valueOf(parts[0]), Long.parseLong(parts[1]), parts[2]);
        Limits.checkRange("generation", record.generation, 1, Long.MAX_VALUE - 1);
        // A deletion trusts the stored number of shards. A live board needs no check here, because its settings are
        // compared with the handle's.
        if (record.state == State.DELETING) {
            Limits.checkRange("shards", record.shards(), 1, Limits.MAX_SHARDS);
        }
        return record;
    }

    String text() {
        return state + " " + generation + " " + definition;
    }

    BoardRecord in(State next) {
        return new BoardRecord(next, generation, next == State.DELETED ? "" : definition);
    }

    BoardRecord with(Definition settings, Revision revision) {
        return new BoardRecord(state, generation, settings.text() + revision.text());
    }

    /** Returns the stored form of the definition without its revision. */
    String settings() {
        int end = definition.indexOf(";revision=");
        return end < 0 ? definition : definition.substring(0, end);
    }

    Revision revision() {
        return StoredText.parse("revision of a board", definition, text -> Revision.parse(Definition.settings(text)));
    }

    /** Fails if the record has anything that this version does not know. */
    Definition parseDefinition(String board) {
        Definition parsed = StoredText.parse(
                "definition of board '" + board + "'", settings(), text -> Definition.parse(Definition.settings(text)));
        parsed.checkAgainst(board, settings());
        if (!with(parsed, revision()).equals(this)) {
            throw new DefinitionConflictException("board '" + board
                    + "' has been changed in a way that this version does not know: " + Limits.quote(definition));
        }
        return parsed;
    }

    /** Returns whether the board has these settings, or had them before a change. */
    boolean hasOrHad(String settings) {
        return settings().equals(settings)
                || (!settings().equals(definition) && revision().earlier().contains(Names.checksum(settings)));
    }

    /**
     * Returns the value that marks the board's shards. It has a checksum of the first definition, so that a board cannot use
     * shards that were written under other rules, even if the registry is lost.
     */
    String owner() {
        Revision revision = revision();
        return Owners.of(
                generation + "-" + revision.earlier().stream().findFirst().orElseGet(() -> Names.checksum(definition)),
                revision.number());
    }

    static long generationOf(String owner) {
        return StoredText.parse(
                "owner of a shard", owner, text -> Long.parseLong(text.substring(0, text.indexOf('-'))));
    }

    int shards() {
        return Integer.parseInt(Definition.settings(definition).getOrDefault("shards", "1"));
    }
}
