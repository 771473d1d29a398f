package io.leaderboard.teams;

import io.leaderboard.RankEntry;
import io.leaderboard.Ranking;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Works out what teams should show, in the plainest way. */
final class Sums {
    private Sums() {}

    /** Returns the sum of each team's best members. */
    static Map<String, BigDecimal> expected(Ranking members, Map<String, String> teamOf, int best) {
        Map<String, List<BigDecimal>> scores = new HashMap<>();
        members.stream()
                .filter(entry -> teamOf.containsKey(entry.member()))
                .forEach(entry -> scores.computeIfAbsent(teamOf.get(entry.member()), team -> new ArrayList<>())
                        .add(entry.score().decimalValue()));
        Map<String, BigDecimal> sums = new TreeMap<>();
        scores.forEach((team, own) -> sums.put(
                team,
                own.stream().sorted(Comparator.reverseOrder()).limit(best).reduce(BigDecimal.ZERO, BigDecimal::add)));
        return sums;
    }

    static Map<String, BigDecimal> shown(Ranking teams) {
        return new TreeMap<>(teams.stream()
                .collect(Collectors.toMap(
                        RankEntry::member, entry -> entry.score().decimalValue())));
    }
}
