/** From users' actions to scores: start at {@link io.leaderboard.ingest.Pipeline}. */
@NullMarked
package io.leaderboard.ingest;

import org.jspecify.annotations.NullMarked;
