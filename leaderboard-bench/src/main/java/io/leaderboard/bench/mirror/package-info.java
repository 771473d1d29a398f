/** Measures a board that is mirrored in the process. */
@NullMarked
package io.leaderboard.bench.mirror;

import org.jspecify.annotations.NullMarked;
