package io.leaderboard.league;

import static java.util.Objects.requireNonNull;

import io.leaderboard.Housekeeping;
import io.leaderboard.Leaderboard;
import io.leaderboard.league.internal.Cohorts;
import io.leaderboard.league.internal.LeagueErasing;
import io.leaderboard.league.internal.LeagueLosses;
import io.leaderboard.league.internal.MemberTiers;
import java.time.Duration;
import java.time.Instant;

/** The housekeeping of a league's scores, followed by the purging of seats whose scores are gone. */
record LeagueHousekeeping(Cohorts cohorts, Leaderboard tiers, Seating seating) implements Housekeeping {
    @Override
    public void run(int workerIndex, int workerCount) {
        cohorts.rules().repair();
        cohorts.scores().housekeeping().run(workerIndex, workerCount);
        new LeagueErasing(cohorts.plans(), tiers).resume();
        seating.seatWaiting();
        Duration retention = requireNonNull(cohorts.board().maintenance().retention());
        Instant cutoff = cohorts.board().clockCheck().reached().minus(retention);
        cohorts.plans()
                .dropIf(period -> !period.end().isAfter(cutoff)
                        && !cohorts.scores().periods().contains(period));
    }

    @Override
    public void forgetHandler(String name) {
        if (MemberTiers.HANDLER.equals(name)) {
            throw new IllegalArgumentException("the handler '" + name + "' is the league's own");
        }
        cohorts.scores().housekeeping().forgetHandler(name);
    }

    @Override
    public void forgetConsumerGroup(String group) {
        cohorts.scores().housekeeping().forgetConsumerGroup(group);
    }

    @Override
    public void forgetArchives() {
        cohorts.scores().housekeeping().forgetArchives();
    }

    @Override
    public void forgetLostShards() {
        cohorts.rules().repair();
        new LeagueLosses(cohorts.plans(), tiers).accept();
    }
}
