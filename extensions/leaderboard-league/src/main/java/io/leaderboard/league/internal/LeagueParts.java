package io.leaderboard.league.internal;

import io.leaderboard.Leaderboard;
import java.util.List;

/** The two boards behind a league, for health checks and metrics. */
public interface LeagueParts {
    List<Leaderboard> boards();
}
