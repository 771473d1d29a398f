/** Measures what single calls cost Redis and the client. */
@NullMarked
package io.leaderboard.bench.calls;

import org.jspecify.annotations.NullMarked;
