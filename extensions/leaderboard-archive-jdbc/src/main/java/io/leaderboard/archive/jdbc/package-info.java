/** Finished periods in a SQL database. Start at {@link io.leaderboard.archive.jdbc.JdbcArchive}. */
@NullMarked
package io.leaderboard.archive.jdbc;

import org.jspecify.annotations.NullMarked;
