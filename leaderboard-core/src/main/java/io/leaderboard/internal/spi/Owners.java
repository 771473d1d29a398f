package io.leaderboard.internal.spi;

import io.leaderboard.internal.value.StoredText;

/** An owner names one generation of a board. If the board's settings have been changed, '+' and their revision follow. */
public final class Owners {
    private static final String ANY_REVISION = "+*";

    private Owners() {}

    public static String of(String board, int revision) {
        return revision == 0 ? board : board + "+" + revision;
    }

    public static String withRevision(String owner, int revision) {
        return of(board(owner), revision);
    }

    /** Returns the owner that a shard of any revision accepts. */
    public static String anyRevision(String owner) {
        return board(owner) + ANY_REVISION;
    }

    public static boolean isAnyRevision(String owner) {
        return owner.endsWith(ANY_REVISION);
    }

    public static boolean isSameBoard(String owner, String other) {
        return board(owner).equals(board(other));
    }

    public static int revision(String owner) {
        int mark = owner.indexOf('+');
        return mark < 0
                ? 0
                : StoredText.parse("owner of a shard", owner, text -> Integer.parseInt(text.substring(mark + 1)));
    }

    /** Returns the owner without its revision. */
    public static String board(String owner) {
        int mark = owner.indexOf('+');
        return mark < 0 ? owner : owner.substring(0, mark);
    }
}
