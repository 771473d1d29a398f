/** How fast periods are archived, and read back. */
@NullMarked
package io.leaderboard.bench.archive;

import org.jspecify.annotations.NullMarked;
