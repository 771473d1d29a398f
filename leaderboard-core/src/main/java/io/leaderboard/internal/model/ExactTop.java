package io.leaderboard.internal.model;

/**
 * How many of a table's members one shard keeps in order.
 *
 * @param least housekeeping refills a shard that has fewer in order
 * @param most writes trim a shard back to this many
 */
public record ExactTop(long least, long most) {
    /** The limits while an exact top is switched on or off, under which every member is put in order. */
    public static final ExactTop ALL = new ExactTop(1L << 40, 1L << 40);

    /** A shard's share of the best members varies. It passes this many deviations about once in a billion boards. */
    private static final int DEVIATIONS = 6;

    /** A ranking is exact only down to the best edge of all its shards, so each needs more than its mean share. */
    static ExactTop of(int members, int shards) {
        double mean = (double) members / shards;
        long needed = (long) Math.min(members, Math.ceil(mean + DEVIATIONS * (Math.sqrt(mean) + 1)));
        long spare = needed / 4 + 2;
        return new ExactTop(needed + spare / 2, needed + spare);
    }
}
