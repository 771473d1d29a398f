/** Works out the scores of teams from those of their members, and settles them. */
@NullMarked
package io.leaderboard.internal.teams;

import org.jspecify.annotations.NullMarked;
