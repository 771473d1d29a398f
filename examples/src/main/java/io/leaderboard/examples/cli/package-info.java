/** What the commands share: output, tables and a store that leaves nothing behind. */
@NullMarked
package io.leaderboard.examples.cli;

import org.jspecify.annotations.NullMarked;
