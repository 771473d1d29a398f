/** The command line for operators. Its commands and options are its API; these classes are not. */
@NullMarked
package io.leaderboard.cli;

import org.jspecify.annotations.NullMarked;
