/** Futures, threads, and work that callers share. */
@NullMarked
package io.leaderboard.internal.concurrent;

import org.jspecify.annotations.NullMarked;
