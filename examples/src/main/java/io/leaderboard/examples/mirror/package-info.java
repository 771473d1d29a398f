/** The {@code mirror} command: the rate of pages with an exact own rank on a large board. */
@NullMarked
package io.leaderboard.examples.mirror;

import org.jspecify.annotations.NullMarked;
