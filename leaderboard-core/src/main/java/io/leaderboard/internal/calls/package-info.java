/** What reports each call to its caller and to the listener. */
@NullMarked
package io.leaderboard.internal.calls;

import org.jspecify.annotations.NullMarked;
