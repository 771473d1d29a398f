package io.leaderboard.spi;

/**
 * One ranking inside a shard: a period of one of the board's views.
 *
 * @param name unique in the shard, and safe in a key
 */
public record Table(String name) {
    /** The ranking that never resets. */
    public static final Table ALL_TIME = new Table("all");
}
