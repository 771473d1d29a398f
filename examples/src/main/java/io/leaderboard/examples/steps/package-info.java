/** A daily step board with friends and history. */
@NullMarked
package io.leaderboard.examples.steps;

import org.jspecify.annotations.NullMarked;
