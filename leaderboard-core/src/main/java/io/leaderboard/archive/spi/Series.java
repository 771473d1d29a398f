package io.leaderboard.archive.spi;

/**
 * The periods of one view of one board or partition. The names are the users' own, and may hold any character.
 *
 * @param board the board's name
 * @param partition empty for the board's own members
 * @param view such as {@code day}, or {@code day2} for a board's second daily reset
 */
public record Series(String board, String partition, String view) {}
