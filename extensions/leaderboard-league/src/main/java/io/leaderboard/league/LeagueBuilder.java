package io.leaderboard.league;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.leaderboard.Aggregation;
import io.leaderboard.DefinitionConflictException;
import io.leaderboard.Housekeeping;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardListener;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Reset;
import io.leaderboard.internal.value.Limits;
import io.leaderboard.league.internal.Ladder;
import io.leaderboard.league.internal.MemberTiers;
import io.leaderboard.league.internal.SeatPlans;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Defines a league. Not thread-safe.
 *
 * <p>The tiers, the cohort size, the moves and the minimum score are the league's rules. A build with new rules changes them
 * for all instances, from the next period on. A build with rules that the league has had before changes nothing, so
 * old and new instances can start in any order. The reset, the aggregation, the shards and what is kept are stored as a board's are.
 */
public final class LeagueBuilder {
    private static final int MAX_NAME_BYTES = 240;
    private static final int MAX_TIERS = 100;

    private final String name;
    private final Map<String, League.Handler> handlers = new LinkedHashMap<>();
    private List<String> tiers = List.of();
    private int cohortSize = 30;
    private int promote = 5;
    private int demote = 5;
    private final Map<String, Integer> promoteFrom = new HashMap<>();
    private final Map<String, Integer> demoteFrom = new HashMap<>();
    private long minimumScore = 1;
    private int rulesVersion;
    private @Nullable Reset reset;
    private Aggregation aggregation = Aggregation.SUM;
    private int shards = 1;
    private Duration retention = Duration.ofDays(14);
    private boolean keepMetadata;
    private @Nullable Duration submissionsKept;
    private @Nullable LeaderboardListener listener;
    private @Nullable Executor executor;
    private @Nullable Clock clock;
    private UnaryOperator<Leaderboard> details = UnaryOperator.identity();
    private boolean manualHousekeeping;

    LeagueBuilder(String name) {
        this.name = Limits.checkText("the league's name", name);
        Limits.checkRange("the length of the league's name in bytes", name.getBytes(UTF_8).length, 1, MAX_NAME_BYTES);
    }

    /** Names 1 to 100 tiers, lowest first. A newcomer starts in the first. A later build may add tiers at the end. */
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
        Limits.checkRange("cohortSize", members, 2, Ladder.MAX_COHORT);
        cohortSize = members;
        return this;
    }

    /** Sets how many of a full cohort go up. The default is 5. A short cohort promotes the same share, rounded up. */
    public LeagueBuilder promote(int members) {
        Limits.checkRange("promote", members, 0, Ladder.MAX_COHORT);
        promote = members;
        return this;
    }

    /** Sets how many of a full cohort go up from one tier, in place of {@link #promote(int)}. Nobody goes up from the highest. */
    public LeagueBuilder promote(String tier, int members) {
        promoteFrom.put(
                Limits.checkText("a tier's name", tier), Limits.checkRange("promote", members, 0, Ladder.MAX_COHORT));
        return this;
    }

    /** Sets how many of a full cohort go down. The default is 5. A short cohort demotes the same share, rounded down. */
    public LeagueBuilder demote(int members) {
        Limits.checkRange("demote", members, 0, Ladder.MAX_COHORT);
        demote = members;
        return this;
    }

    /** Sets how many of a full cohort go down from one tier, in place of {@link #demote(int)}. Nobody goes down from the lowest. */
    public LeagueBuilder demote(String tier, int members) {
        demoteFrom.put(
                Limits.checkText("a tier's name", tier), Limits.checkRange("demote", members, 0, Ladder.MAX_COHORT));
        return this;
    }

    /** Sets the lowest score with which a member goes up, whatever its rank. It is at least 1, which is the default. */
    public LeagueBuilder minimumScore(long score) {
        Limits.checkRange("minimumScore", score, 1, Long.MAX_VALUE);
        minimumScore = score;
        return this;
    }

    /**
     * Numbers the rules. The default is 0. Rules with a lower number never replace those with a higher one. Raise it to go back
     * to rules that the league has had before, which would otherwise be taken for those of an old instance.
     *
     * <p>If the store loses the rules and neither a running instance nor a backup has them, the current period gets the rules of the
     * first instance that starts. An old instance that starts later then looks like a change, unless its version is lower.
     */
    public LeagueBuilder rulesVersion(int version) {
        rulesVersion = Limits.checkRange("rulesVersion", version, 0, Integer.MAX_VALUE);
        return this;
    }

    /** Sets the periods: hourly, daily, weekly, monthly or {@link Reset#season seasons}. A later build may add seasons. */
    public LeagueBuilder reset(Reset reset) {
        if (!(reset instanceof Reset.Recurring || reset instanceof Reset.Seasons)) {
            throw new IllegalArgumentException(
                    "a league's reset must be hourly, daily, weekly, monthly or seasons, but is " + reset);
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

    /** Keeps each entry's metadata, as {@link LeaderboardBuilder#keepMetadata} does. */
    public LeagueBuilder keepMetadata() {
        keepMetadata = true;
        return this;
    }

    /** Keeps a log for {@link League#submissions} and {@link League#revoke}, as {@link LeaderboardBuilder#keepSubmissions} does. */
    public LeagueBuilder keepSubmissions(Duration time) {
        submissionsKept = Limits.checkLogKept(time);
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

    /**
     * Adds details, such as names, to the entries of {@link League#cohortOf}. Pass {@code cache::withDetails} of a {@code
     * SnapshotCache}. It is called once, with the league's board of scores. By default entries have no details.
     *
     * <p>The cohorts that handlers get have no details.
     */
    public LeagueBuilder details(UnaryOperator<Leaderboard> withDetails) {
        details = requireNonNull(withDetails, "withDetails");
        return this;
    }

    /** Sets the listener that hears the calls and writes of the league's board of scores. By default there is none. */
    public LeagueBuilder listener(LeaderboardListener listener) {
        this.listener = requireNonNull(listener, "listener");
        return this;
    }

    /** Sets where the stages of {@link League#async()} complete. The default is the common fork-join pool. */
    public LeagueBuilder executor(Executor executor) {
        this.executor = requireNonNull(executor, "executor");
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
     * @throws IllegalArgumentException if the tiers or the reset are not set, moves name an unknown tier, or more members move than a cohort has
     * @throws DefinitionConflictException if the league exists with other stored settings, or with tiers that these do not begin with
     */
    public League build(LeaderboardStore store) {
        if (tiers.isEmpty() || reset == null) {
            throw new IllegalArgumentException("a league needs " + (tiers.isEmpty() ? "tiers" : "a reset"));
        }
        Ladder ladder = ladder();
        LeaderboardBuilder scores = board(SeatPlans.SCORES)
                .aggregation(aggregation)
                .resets(reset)
                .closeAfter(Duration.ZERO)
                .retention(retention);
        if (keepMetadata) {
            scores.keepMetadata();
        }
        Optional.ofNullable(submissionsKept).ifPresent(scores::keepSubmissions);
        Optional.ofNullable(listener).ifPresent(scores::listener);
        Optional.ofNullable(executor).ifPresent(scores::executor);
        return new StoredLeague(ladder, scores, board(SeatPlans.TIERS), new LinkedHashMap<>(handlers), details, store)
                .start(!manualHousekeeping);
    }

    private Ladder ladder() {
        Ladder ladder = new Ladder(
                tiers,
                cohortSize,
                byTier("promote", promoteFrom, promote),
                byTier("demote", demoteFrom, demote),
                minimumScore,
                rulesVersion);
        for (int tier = 0; tier < tiers.size(); tier++) {
            if (ladder.up(tier) + ladder.down(tier) > cohortSize) {
                throw new IllegalArgumentException("promote and demote must fit in a cohort, but are " + ladder.up(tier)
                        + " and " + ladder.down(tier) + " in the tier '" + tiers.get(tier) + "' with a cohortSize of "
                        + cohortSize);
            }
        }
        return ladder;
    }

    private List<Integer> byTier(String setting, Map<String, Integer> own, int otherwise) {
        for (String tier : own.keySet()) {
            if (!tiers.contains(tier)) {
                throw new IllegalArgumentException(
                        setting + " names the tier '" + tier + "', but the tiers are " + tiers);
            }
        }
        return tiers.stream().map(tier -> own.getOrDefault(tier, otherwise)).toList();
    }

    private LeaderboardBuilder board(String prefix) {
        LeaderboardBuilder board =
                Leaderboard.builder(prefix + name).shards(shards).manualHousekeeping();
        return clock == null ? board : board.clock(clock);
    }
}
