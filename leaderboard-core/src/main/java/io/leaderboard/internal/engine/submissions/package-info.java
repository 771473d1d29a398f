/** The log of each member's submissions, and revoking one. */
@NullMarked
package io.leaderboard.internal.engine.submissions;

import org.jspecify.annotations.NullMarked;
