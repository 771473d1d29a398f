/** What a set of teams stores: the memberships, and the board that ranks the teams. */
@NullMarked
package io.leaderboard.internal.roster;

import org.jspecify.annotations.NullMarked;
