package io.leaderboard.archive.spi;

/**
 * One member of an archived period.
 *
 * @param ordinal the place in the ranking, counted from 0 without gaps
 * @param rank the rank in the board's style
 * @param score the columns, unscaled
 * @param nanos the tie time since the epoch
 */
public record ArchivedRow(long ordinal, long rank, String member, long[] score, long nanos) {}
