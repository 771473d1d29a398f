/** Measures what waiting for replicas costs. */
@NullMarked
package io.leaderboard.bench.replicas;

import org.jspecify.annotations.NullMarked;
