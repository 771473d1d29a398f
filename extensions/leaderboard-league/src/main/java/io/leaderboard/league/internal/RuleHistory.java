package io.leaderboard.league.internal;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * All the rules that a league has been built with. Two histories merge to the same result in any order, so what instances
 * remember and what a backup holds can be put together after a loss.
 *
 * @param since when each was first given, in epoch milliseconds
 */
record RuleHistory(Map<Ladder, Long> since) {
    static final RuleHistory EMPTY = new RuleHistory(Map.of());

    private static final Comparator<Map.Entry<Ladder, Long>> BY_TIME = Map.Entry.<Ladder, Long>comparingByValue()
            .thenComparing(rules -> rules.getKey().text());

    RuleHistory with(RuleHistory other) {
        Map<Ladder, Long> both = new HashMap<>(since);
        other.since.forEach((ladder, time) -> both.merge(ladder, time, Math::min));
        return new RuleHistory(Map.copyOf(both));
    }

    Optional<Ladder> latest() {
        return forPeriod(Long.MAX_VALUE);
    }

    /** Returns the last rules of the highest version that were given before a period's start, or else the league's first. */
    Optional<Ladder> forPeriod(long startMillis) {
        return since.entrySet().stream()
                .filter(rules -> rules.getValue() < startMillis)
                .sorted(BY_TIME)
                .map(Map.Entry::getKey)
                .reduce((held, next) -> next.version() >= held.version() && next.keepsTiersOf(held) ? next : held)
                .or(() -> since.entrySet().stream().min(BY_TIME).map(Map.Entry::getKey));
    }
}
