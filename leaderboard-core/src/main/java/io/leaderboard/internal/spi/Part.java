package io.leaderboard.internal.spi;

import io.leaderboard.internal.model.period.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A part of a shard that is copied to new shards: a table, or one of the constants here.
 *
 * @param byMember whether its keys are members' ids. Otherwise every new shard gets all of it
 */
public record Part(String name, @Nullable Table table, boolean byMember) {
    public static final Part BANS = new Part("#bans", null, true);
    public static final Part SUSPENDED = new Part("#suspended", null, true);
    public static final Part MARKS = new Part("#marks", null, false);
    public static final Part REJECTIONS = new Part("#rejections", null, false);
    public static final Part FLOORS = new Part("#floors", null, false);
    public static final Part EVENTS = new Part("#events", null, false);
    public static final List<Part> BESIDE_TABLES = List.of(BANS, SUSPENDED, MARKS, REJECTIONS, FLOORS, EVENTS);

    public static Part of(Table table) {
        return new Part(table.name(), table, true);
    }

    public boolean isRanking() {
        return table != null && table.role() != Table.Role.ATTEMPTS;
    }

    public boolean isWindow() {
        return table != null && table.window() != null;
    }
}
