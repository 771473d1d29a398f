/** Times a backup and its restore in a small heap. */
@NullMarked
package io.leaderboard.bench.backup;

import org.jspecify.annotations.NullMarked;
