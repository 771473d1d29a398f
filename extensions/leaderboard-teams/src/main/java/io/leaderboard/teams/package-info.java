/** Teams, whose scores follow those of their members. */
@NullMarked
package io.leaderboard.teams;

import org.jspecify.annotations.NullMarked;
