/** The commands behind {@code examples/run}, each in a package of its own. */
@NullMarked
package io.leaderboard.examples;

import org.jspecify.annotations.NullMarked;
