/** The {@code demo} command: ties, ranks and friends on generated players. */
@NullMarked
package io.leaderboard.examples.demo;

import org.jspecify.annotations.NullMarked;
