/** Ranking, written once for every store: merging shards, rank styles, paging. */
@NullMarked
package io.leaderboard.internal.read;

import org.jspecify.annotations.NullMarked;
