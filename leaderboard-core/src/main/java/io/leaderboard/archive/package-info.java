/** Finished periods in cheaper stores, and queries over many periods. Start at {@link io.leaderboard.archive.Tier}. */
@NullMarked
package io.leaderboard.archive;

import org.jspecify.annotations.NullMarked;
