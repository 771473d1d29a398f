package io.leaderboard.ingest.internal;

import io.leaderboard.Leaderboard;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.value.Names;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A pipeline's boards by name, as the user gave them. */
public record Boards(Map<String, Leaderboard> byName) {
    /** A board, or one of its partitions. */
    record Target(String board, @Nullable String partition) {
        /** Returns a name in printable ASCII for an action's write in this slot. */
        String nameOfWrite(int slot) {
            return Names.escape(board) + (partition == null ? "" : "/" + Names.escape(partition)) + ":" + slot;
        }

        @Override
        public String toString() {
            return (partition == null ? "" : "partition '" + partition + "' of ") + "board '" + board + "'";
        }
    }

    public Set<String> names() {
        return new TreeSet<>(byName.keySet());
    }

    public Backend backend() {
        return first().backend();
    }

    List<Board> all() {
        return byName.values().stream()
                .map(board -> BoardHandle.behind(board).board())
                .toList();
    }

    Instant now() {
        return first().now();
    }

    Board settings(String name) {
        return BoardHandle.behind(named(name)).board();
    }

    Leaderboard open(Target target) {
        Leaderboard board = named(target.board());
        return target.partition() == null ? board : board.partition(target.partition());
    }

    private Board first() {
        return settings(Collections.min(byName.keySet()));
    }

    private Leaderboard named(String name) {
        Leaderboard board = byName.get(name);
        if (board == null) {
            throw new IllegalArgumentException("the pipeline has no board '" + name + "', only " + names());
        }
        return board;
    }
}
