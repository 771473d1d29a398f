/** Not API: shared with the library's other modules, and free to change. */
@NullMarked
package io.leaderboard.ingest.internal;

import org.jspecify.annotations.NullMarked;
