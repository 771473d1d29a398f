/** The speed of the write-behind and of the Kafka consumer. */
@NullMarked
package io.leaderboard.bench.ingest;

import org.jspecify.annotations.NullMarked;
