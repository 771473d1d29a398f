/** Snapshots that answer most reads without the store, and outlive it. Start at {@link SnapshotCache}. */
@NullMarked
package io.leaderboard.cache;

import org.jspecify.annotations.NullMarked;
