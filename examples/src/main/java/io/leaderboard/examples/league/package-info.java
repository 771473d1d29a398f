@NullMarked
package io.leaderboard.examples.league;

import org.jspecify.annotations.NullMarked;
