package io.leaderboard.internal.spi;

import io.leaderboard.internal.model.period.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A part of a shard that is read and loaded by itself: a table, or all of another kind. */
public record Part(StoredKind kind, @Nullable Table table) {
    public static final Part BANS = of(StoredKind.BANS);
    public static final Part SUSPENDED = of(StoredKind.SUSPENDED_ROWS);
    public static final Part MARKS = of(StoredKind.MARKS);
    public static final Part REJECTIONS = of(StoredKind.REJECTIONS);
    public static final Part FLOORS = of(StoredKind.SHARD_FLOORS);
    public static final Part BIRTH = of(StoredKind.BIRTH);
    public static final Part EVENTS = of(StoredKind.EVENT_IDS);
    public static final Part SUBMISSIONS = of(StoredKind.SUBMISSIONS);
    public static final Part LOGGED_MEMBERS = of(StoredKind.LOGGED_MEMBERS);

    /** What a split moves beside the tables. */
    public static final List<Part> BESIDE_TABLES = Stream.of(StoredKind.values())
            .filter(kind -> kind.place() instanceof Place.InShard own
                    && own.split() != Place.Split.NOTHING
                    && own.tableKeys().isEmpty())
            .map(Part::of)
            .toList();

    public static Part of(StoredKind kind) {
        return new Part(kind, null);
    }

    public static Part of(Table table) {
        return new Part(table.role() == Table.Role.ATTEMPTS ? StoredKind.ATTEMPTS : StoredKind.RANKINGS, table);
    }

    /** Returns the name in the notes of a split, which is a stored format. */
    public String name() {
        return table != null
                ? table.name()
                : switch (kind) {
                    case SUSPENDED_ROWS -> "#suspended";
                    case SHARD_FLOORS -> "#floors";
                    case EVENT_IDS -> "#events";
                    default -> "#" + kind.name().toLowerCase(Locale.ROOT);
                };
    }

    /** Returns whether its keys belong to members. Otherwise every new shard gets all of it. */
    public boolean byMember() {
        return kind.shardPlace().split() == Place.Split.BY_MEMBER;
    }

    /** Returns the member that a key belongs to. In a log's keys, more follows the id after the byte 255, which UTF-8 never has. */
    public static byte[] memberOf(byte[] key) {
        int end = 0;
        while (end < key.length && key[end] != (byte) 0xff) {
            end++;
        }
        return end == key.length ? key : Arrays.copyOf(key, end);
    }

    public boolean isRanking() {
        return kind == StoredKind.RANKINGS;
    }

    public boolean isWindow() {
        return table != null && table.window() != null;
    }
}
