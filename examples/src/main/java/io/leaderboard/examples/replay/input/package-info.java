/** Reads events from CSV files as spreadsheets save them. */
@NullMarked
package io.leaderboard.examples.replay.input;

import org.jspecify.annotations.NullMarked;
