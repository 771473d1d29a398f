/** Finished periods as Parquet files that Hive can query. Start at {@link io.leaderboard.archive.hive.HiveArchive}. */
@NullMarked
package io.leaderboard.archive.hive;

import org.jspecify.annotations.NullMarked;
