package io.leaderboard.teams;

import static java.util.Objects.requireNonNull;

import io.leaderboard.DefinitionConflictException;
import io.leaderboard.Housekeeping;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Settlement;
import io.leaderboard.internal.teams.TeamEngine;
import io.leaderboard.internal.value.Limits;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Defines teams. Not thread-safe. {@link #countBest} is stored with the teams and cannot change; the rest belongs to the handle. The
 * periods, the columns, the rank style and the clock are the board's.
 */
public final class TeamsBuilder {
    private static final int MAX_MEMBERS = 10_000;

    private final String name;
    private final Leaderboard members;
    private final Map<String, Settlement.Handler> handlers = new LinkedHashMap<>();
    private int best = Integer.MAX_VALUE;
    private int maxMembers = 1_000;
    private @Nullable Duration retention;
    private Duration refresh = Duration.ofMillis(200);
    private long maxMemory = Runtime.getRuntime().maxMemory() / 16;
    private @Nullable Duration housekeeping = Duration.ofMinutes(1);

    TeamsBuilder(String name, Leaderboard members) {
        this.name = Limits.checkText("the teams' name", name);
        this.members = requireNonNull(members, "members");
        if (name.contains("/")) {
            throw new IllegalArgumentException("the teams' name must have no slash, but is " + Limits.quote(name));
        }
    }

    /** Counts only the best 1 to 10,000 members of each team in each period. By default all count. */
    public TeamsBuilder countBest(int members) {
        best = Limits.checkRange("countBest", members, 1, MAX_MEMBERS);
        return this;
    }

    /** Sets how many members a team takes, from 1 to 10,000. The default is 1,000. */
    public TeamsBuilder maxMembers(int members) {
        maxMembers = Limits.checkRange("maxMembers", members, 1, MAX_MEMBERS);
        return this;
    }

    /**
     * Adds a handler for the teams' final standings in every view, with the promises of {@link LeaderboardBuilder#onClose}. It does not
     * run while the store has lost scores or memberships.
     *
     * @param name what the store knows the handler's progress by; keep it the same across instances and releases
     */
    public TeamsBuilder onClose(String name, Settlement.Handler handler) {
        if (handlers.putIfAbsent(Limits.checkText("a handler's name", name), requireNonNull(handler, "handler"))
                != null) {
            throw new IllegalArgumentException("there is a handler named '" + name + "' already");
        }
        return this;
    }

    /** Purges the teams' standings of a period this long after its end, once they are settled. By default they are kept. */
    public TeamsBuilder retention(Duration retention) {
        this.retention = Limits.checkRange("retention", retention, Duration.ZERO, Duration.ofDays(36_525));
        return this;
    }

    /** Sets the pause between two looks at what has changed, from 10 ms to a day. The default is 200 ms. */
    public TeamsBuilder refreshEvery(Duration interval) {
        refresh = Limits.checkRange("refreshEvery", interval, Duration.ofMillis(10), Duration.ofDays(1));
        return this;
    }

    /**
     * Sets how much heap the instance that follows the board may use to remember the scores of the teams' members. Each takes about 85
     * bytes in each open period. A team that does not fit is read from the store for every change. The default is a sixteenth of the heap.
     */
    public TeamsBuilder maxMemory(long bytes) {
        Limits.checkRange("maxMemory", bytes, 0, Long.MAX_VALUE);
        maxMemory = bytes;
        return this;
    }

    /** Sets the pause between the built-in runs of {@link Teams#housekeeping}, from 10 ms to a day. The default is a minute. */
    public TeamsBuilder housekeepingEvery(Duration interval) {
        housekeeping = Limits.checkRange("housekeepingEvery", interval, Duration.ofMillis(10), Duration.ofDays(1));
        return this;
    }

    /** Switches those runs off, for an application that calls {@link Housekeeping#run} itself. The teams still follow their members. */
    public TeamsBuilder manualHousekeeping() {
        housekeeping = null;
        return this;
    }

    /**
     * Creates the teams in the board's store, or opens them if they exist. They follow the board until the store closes. Blocks for a few
     * dozen round trips.
     *
     * @throws IllegalArgumentException if the board cannot have teams: it is a partition or in another store, has {@code halfLife},
     *     {@code keepBest} or {@code LOWEST_FIRST} in its first column, or its periods never close, or over 100 stay open
     * @throws DefinitionConflictException if the teams exist with another {@link #countBest}
     */
    public Teams build(LeaderboardStore store) {
        TeamEngine.Settings settings = new TeamEngine.Settings(
                name, best, new LinkedHashMap<>(handlers), retention, refresh, maxMemory, housekeeping);
        return new StoredTeams(
                TeamEngine.start(settings, members, requireNonNull(store, "store")), members, maxMembers);
    }
}
