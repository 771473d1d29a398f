package io.leaderboard.league;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.leaderboard.Aggregation;
import io.leaderboard.DefinitionConflictException;
import io.leaderboard.Housekeeping;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Reset;
import io.leaderboard.internal.value.Limits;
import io.leaderboard.league.internal.MemberTiers;
import io.leaderboard.league.internal.SeatPlans;
import java.time.Clock;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Defines a league. Not thread-safe. The tiers, the cohort size, the moves, the reset, the aggregation and the shards are
 * stored with the league and cannot change.
 */
public final class LeagueBuilder {
    private static final int MAX_NAME_BYTES = 240;
    private static final int MAX_TIERS = 100;
    private static final int MAX_COHORT = 1_000;

    private final String name;
    private final Map<String, League.Handler> handlers = new LinkedHashMap<>();
    private List<String> tiers = List.of();
    private int cohortSize = 30;
    private int promote = 5;
    private int demote = 5;
    private @Nullable Reset reset;
    private Aggregation aggregation = Aggregation.SUM;
    private int shards = 1;
    private Duration retention = Duration.ofDays(14);
    private @Nullable Clock clock;
    private boolean manualHousekeeping;

    LeagueBuilder(String name) {
        this.name = Limits.checkText("the league's name", name);
        Limits.checkRange("the length of the league's name in bytes", name.getBytes(UTF_8).length, 1, MAX_NAME_BYTES);
    }

    /** Names 1 to 100 tiers, lowest first. A newcomer starts in the first. */
    public LeagueBuilder tiers(String... names) {
        Limits.checkRange("the number of tiers", names.length, 1, MAX_TIERS);
        List<String> checked = Stream.of(names)
                .map(tier -> Limits.checkText("a tier's name", tier))
                .toList();
        if (Set.copyOf(checked).size() < names.length) {
            throw new IllegalArgumentException("tiers must differ, but are " + checked);
        }
        tiers = checked;
        return this;
    }

    /** Sets how many members a cohort takes, from 2 to 1,000. The default is 30. */
    public LeagueBuilder cohortSize(int members) {
        Limits.checkRange("cohortSize", members, 2, MAX_COHORT);
        cohortSize = members;
        return this;
    }

    /** Sets how many of a full cohort go up. The default is 5. A short cohort promotes the same share, rounded up. */
    public LeagueBuilder promote(int members) {
        Limits.checkRange("promote", members, 0, MAX_COHORT);
        promote = members;
        return this;
    }

    /** Sets how many of a full cohort go down. The default is 5. A short cohort demotes the same share, rounded down. */
    public LeagueBuilder demote(int members) {
        Limits.checkRange("demote", members, 0, MAX_COHORT);
        demote = members;
        return this;
    }

    /** Sets the periods: hourly, daily, weekly or monthly. */
    public LeagueBuilder reset(Reset reset) {
        if (!(reset instanceof Reset.Recurring)) {
            throw new IllegalArgumentException(
                    "a league's reset must be hourly, daily, weekly or monthly, but is " + reset);
        }
        this.reset = reset;
        return this;
    }

    /** Sets how a member's submissions in a period combine. The default is {@link Aggregation#SUM}. */
    public LeagueBuilder aggregation(Aggregation aggregation) {
        this.aggregation = requireNonNull(aggregation, "aggregation");
        return this;
    }

    /** Spreads scores and tiers over 1, the default, to 1,024 shards. Plan about one for each million members. */
    public LeagueBuilder shards(int shards) {
        Limits.checkRange("shards", shards, 1, Limits.MAX_SHARDS);
        this.shards = shards;
        return this;
    }

    /** Purges a period's cohorts this long after its end, once it is settled. It is from an hour to a year; by default 14 days. */
    public LeagueBuilder retention(Duration retention) {
        this.retention = Limits.checkRange("retention", retention, Duration.ofHours(1), Duration.ofDays(366));
        return this;
    }

    /**
     * Adds a handler for the cohorts of the periods that end after it is first registered.
     *
     * @param name what the store knows the handler's progress by; keep it the same across instances and releases
     */
    public LeagueBuilder onClose(String name, League.Handler handler) {
        if (Limits.checkText("a handler's name", name).equals(MemberTiers.HANDLER)
                || handlers.putIfAbsent(name, requireNonNull(handler, "handler")) != null) {
            throw new IllegalArgumentException("there is a handler named '" + name + "' already");
        }
        return this;
    }

    /** Sets the clock that tells the current period. The default is the system's. */
    public LeagueBuilder clock(Clock clock) {
        this.clock = requireNonNull(clock, "clock");
        return this;
    }

    /** Switches the built-in runs off, for an application that calls {@link Housekeeping#run} from its own scheduler. */
    public LeagueBuilder manualHousekeeping() {
        manualHousekeeping = true;
        return this;
    }

    /**
     * Creates the league in the store, or opens it if it exists. Blocks for a few round trips.
     *
     * @throws IllegalArgumentException if the tiers or the reset are not set, or more members move than a cohort has
     * @throws DefinitionConflictException if the league exists with other stored settings
     */
    public League build(LeaderboardStore store) {
        if (tiers.isEmpty() || reset == null) {
            throw new IllegalArgumentException("a league needs " + (tiers.isEmpty() ? "tiers" : "a reset"));
        }
        if (promote + demote > cohortSize) {
            throw new IllegalArgumentException("promote and demote must fit in a cohort, but are " + promote + " and "
                    + demote + " with a cohortSize of " + cohortSize);
        }
        LeaderboardBuilder scores = board(SeatPlans.SCORES)
                .aggregation(aggregation)
                .resets(reset)
                .closeAfter(Duration.ZERO)
                .retention(retention);
        return new StoredLeague(
                        new Ladder(tiers, cohortSize, promote, demote),
                        scores,
                        board(SeatPlans.TIERS),
                        new LinkedHashMap<>(handlers),
                        store)
                .start(!manualHousekeeping);
    }

    private LeaderboardBuilder board(String prefix) {
        LeaderboardBuilder board =
                Leaderboard.builder(prefix + name).shards(shards).manualHousekeeping();
        return clock == null ? board : board.clock(clock);
    }
}
