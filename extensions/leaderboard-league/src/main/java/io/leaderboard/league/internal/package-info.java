/** What the command line needs of a league, without knowing its settings. */
@NullMarked
package io.leaderboard.league.internal;

import org.jspecify.annotations.NullMarked;
