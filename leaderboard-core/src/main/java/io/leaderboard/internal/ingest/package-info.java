/** What the ingest and Kafka extensions keep in a store: the positions of consumer groups, and the counts of rate limits. */
@NullMarked
package io.leaderboard.internal.ingest;

import org.jspecify.annotations.NullMarked;
