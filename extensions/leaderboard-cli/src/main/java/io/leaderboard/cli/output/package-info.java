/** Writes users' text safely to terminals and spreadsheets. The examples use it too. */
@NullMarked
package io.leaderboard.cli.output;

import org.jspecify.annotations.NullMarked;
