/** The {@code replay} command: ranks a file of events. */
@NullMarked
package io.leaderboard.examples.replay;

import org.jspecify.annotations.NullMarked;
