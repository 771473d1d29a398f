package io.leaderboard.internal.roster;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.spi.shared.Rosters.Edit;
import io.leaderboard.internal.spi.shared.Rosters.Status;
import io.leaderboard.internal.value.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads the cutoffs and some members' teams, and stores new ones unless any of them has changed meanwhile. Its methods block. */
final class RosterChange {
    static final int MEMBERS_AT_ONCE = 250;
    private static final int MAX_ATTEMPTS = 100;

    private final Roster roster;
    private final Map<String, String> stored;
    private final List<Edit> edits = new ArrayList<>();
    private final Set<String> changedTeams = new HashSet<>();
    private final Map<String, TeamHistory> planned = new HashMap<>();
    private boolean grows;

    private RosterChange(Roster roster, Collection<String> members) {
        this.roster = roster;
        stored = roster.get(Stream.concat(members.stream().map(TeamHistory::keyOf), Stream.of(Cutoffs.KEY))
                .toList());
    }

    /** Plans the change again until nobody comes in between. Returns false if a team is full. */
    static boolean make(Roster roster, Collection<String> members, Consumer<RosterChange> plan) {
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            RosterChange change = new RosterChange(roster, members);
            plan.accept(change);
            Status status = change.store();
            if (status != Status.CHANGED) {
                return status == Status.DONE;
            }
        }
        throw new LeaderboardException("other callers have changed the teams of the same members " + MAX_ATTEMPTS
                + " times during this call; try again");
    }

    Cutoffs cutoffs() {
        return Cutoffs.parse(stored.get(Cutoffs.KEY));
    }

    TeamHistory historyOf(String member) {
        return TeamHistory.parse(stored.get(TeamHistory.keyOf(member)));
    }

    void put(Cutoffs next) {
        if (!next.equals(cutoffs())) {
            edits.add(new Edit(Edit.Kind.PUT, Cutoffs.KEY, next.text()));
        }
    }

    /** Also notes the member's teams as changed. */
    void put(String member, TeamHistory next) {
        TeamHistory before = historyOf(member);
        if (!next.equals(before)) {
            Stream.concat(before.teams(), next.teams()).forEach(changedTeams::add);
            putUnnoted(member, next);
        }
    }

    void putUnnoted(String member, TeamHistory next) {
        Map<String, String> before = historyOf(member).records(member);
        Map<String, String> after = next.records(member);
        planned.put(member, next);
        edits.add(expectation(TeamHistory.keyOf(member)));
        after.forEach((key, value) -> {
            if (!value.equals(before.remove(key))) {
                edits.add(new Edit(Edit.Kind.PUT, key, value));
            }
        });
        before.forEach((key, value) -> edits.add(new Edit(Edit.Kind.REMOVE, key, value)));
    }

    /** Notes the stamp of the member's last move, as it is after this change. A member without moves has nothing to erase. */
    void markErased(String member) {
        List<TeamHistory.Move> moves =
                planned.getOrDefault(member, historyOf(member)).moves();
        if (!moves.isEmpty()) {
            edits.add(expectation(TeamHistory.keyOf(member)));
            edit(
                    Edit.Kind.PUT,
                    TeamHistory.erasedKey(member),
                    Long.toString(moves.get(moves.size() - 1).stamp()));
        }
    }

    void edit(Edit.Kind kind, String key, String value) {
        edits.add(new Edit(kind, key, value));
    }

    /** Call this after the members are put, so that a change which is sent twice finds them changed, and not the team full. */
    void limit(String escapedTeam, int members) {
        edits.add(new Edit(Edit.Kind.LIMIT, Membership.prefixOfPresent(escapedTeam), Integer.toString(members)));
    }

    void refuseOnFullServer() {
        grows = true;
    }

    private Edit expectation(String key) {
        return new Edit(Edit.Kind.EXPECT, key, stored.getOrDefault(key, ""));
    }

    private Status store() {
        if (edits.isEmpty()) {
            return Status.DONE;
        }
        String token = Names.randomToken();
        changedTeams.forEach(team -> edits.add(ChangedTeams.note(team, token)));
        edits.add(0, expectation(Cutoffs.KEY));
        return roster.change(edits, grows);
    }
}
