package io.leaderboard.internal.roster;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.value.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Reads who is in which team. Its methods block. */
public record Memberships(Roster roster) {
    public Cutoffs cutoffs() {
        return Cutoffs.parse(roster.get(List.of(Cutoffs.KEY)).get(Cutoffs.KEY));
    }

    public Optional<String> teamOf(String member) {
        return historiesOf(List.of(member))
                .getOrDefault(member, TeamHistory.NONE)
                .teamAt(Membership.PRESENT);
    }

    /** Returns the histories of those members who have one. */
    public Map<String, TeamHistory> historiesOf(Collection<String> members) {
        return TeamHistory.byMember(
                roster.get(members.stream().map(TeamHistory::keyOf).toList()).entrySet());
    }

    /** Returns whether any of these members counts for a team in a period. */
    public boolean countsAny(Collection<String> members, Period period) {
        long end = cutoffs().endOf(period);
        return historiesOf(members).values().stream()
                .anyMatch(history -> history.teamAt(end).isPresent());
    }

    /** Returns every team that has a present or a former member. */
    public Set<String> teams() {
        Set<String> prefixes = new LinkedHashSet<>();
        for (String from = ""; ; ) {
            List<Map.Entry<String, String>> page = roster.read(List.of(Membership.TEAMS), from, Roster.PAGE);
            page.forEach(record -> prefixes.add(Membership.prefixIn(record.getKey())));
            if (page.size() < Roster.PAGE) {
                return prefixes.stream().map(Membership::teamIn).collect(Collectors.toCollection(LinkedHashSet::new));
            }
            from = Membership.prefixIn(Roster.after(page)) + '~';
        }
    }

    /** Returns the ids, sorted, of those who were in a team just before a stamp. */
    public List<String> membersOf(String team, long end) {
        return ofSome(List.of(team)).getOrDefault(team, List.of()).stream()
                .filter(membership -> membership.countsFor(end))
                .map(Membership::member)
                .distinct()
                .sorted()
                .toList();
    }

    /**
     * Returns all memberships of as many of up to 1,000 teams as fit one page, and of at least one. A larger team is read again with a larger
     * page, because a member who moves between two pages could be on neither.
     */
    public Map<String, List<Membership>> ofSome(Collection<String> teams) {
        NavigableMap<String, List<Membership>> byPrefix = new TreeMap<>();
        teams.forEach(team -> byPrefix.put(Membership.prefixOf(Names.escape(team)), new ArrayList<>()));
        List<String> prefixes = List.copyOf(byPrefix.keySet());
        Map<String, List<Membership>> whole = Map.of();
        for (int limit = Roster.PAGE; whole.isEmpty(); limit *= 3) {
            List<Map.Entry<String, String>> page = roster.read(prefixes, "", limit);
            byPrefix.values().forEach(List::clear);
            page.forEach(record -> requireNonNull(byPrefix.get(Membership.prefixIn(record.getKey())))
                    .add(Membership.parse(record)));
            whole = page.size() < limit ? byPrefix : byPrefix.headMap(Membership.prefixIn(Roster.after(page)));
        }
        return whole.entrySet().stream()
                .collect(Collectors.toMap(team -> Membership.teamIn(team.getKey()), Map.Entry::getValue));
    }
}
