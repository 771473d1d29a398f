package io.leaderboard.league.internal;

import io.leaderboard.internal.value.Limits;
import io.leaderboard.internal.value.Names;
import io.leaderboard.league.Move;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One set of a league's rules: its tiers, and how members move between them.
 *
 * @param promote for each tier, how many of a full cohort go up
 * @param minimumScore the lowest score that goes up
 */
public record Ladder(
        List<String> tiers,
        int cohortSize,
        List<Integer> promote,
        List<Integer> demote,
        long minimumScore,
        int version) {
    public static final int MAX_COHORT = 1_000;

    // Format 1.1 has no minimum.
    private static final long NO_MINIMUM = Long.MIN_VALUE;

    public Ladder {
        Limits.checkRange("cohortSize", cohortSize, 2, MAX_COHORT);
        if (promote.size() != tiers.size() || demote.size() != tiers.size()) {
            throw new IllegalArgumentException("each tier needs its moves");
        }
    }

    /** Returns how many of a full cohort really go up from a tier. */
    public int up(int tier) {
        return tier == tiers.size() - 1 ? 0 : promote.get(tier);
    }

    public int down(int tier) {
        return tier == 0 ? 0 : demote.get(tier);
    }

    /** Returns the move of a rank in a cohort in which this many have a score. The shares can never overlap. */
    Move move(int tier, long rank, long score, long members) {
        if (rank <= (members * up(tier) + cohortSize - 1) / cohortSize) {
            return score >= minimumScore ? Move.PROMOTED : Move.STAYS;
        }
        return rank > members - members * down(tier) / cohortSize ? Move.DEMOTED : Move.STAYS;
    }

    /** Members' tiers are stored as numbers, so later rules can only add tiers at the top. */
    boolean keepsTiersOf(Ladder earlier) {
        return Collections.indexOfSubList(tiers, earlier.tiers) == 0;
    }

    /** Returns the settings by their names in the builder, in their stored form. */
    public Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("tiers", tiers.stream().map(Names::escape).collect(Collectors.joining(",")));
        settings.put("cohortSize", Integer.toString(cohortSize));
        settings.put("promote", textOf(promote));
        settings.put("demote", textOf(demote));
        if (minimumScore != NO_MINIMUM) {
            settings.put("minimumScore", Long.toString(minimumScore));
        }
        if (version > 0) {
            settings.put("rulesVersion", Integer.toString(version));
        }
        return settings;
    }

    String text() {
        return settings().entrySet().stream()
                .map(setting -> setting.getKey() + "=" + setting.getValue())
                .collect(Collectors.joining(";"));
    }

    /** Refuses a setting that it does not know, because that could move members in another way. */
    static Ladder parse(String text) {
        Map<String, String> settings = new LinkedHashMap<>();
        for (String pair : text.split(";", -1)) {
            String[] parts = pair.split("=", 2);
            settings.put(parts[0], parts[1]);
        }
        List<String> tiers = Stream.of(settings.getOrDefault("tiers", "").split(",", -1))
                .map(Names::unescape)
                .toList();
        Ladder ladder = new Ladder(
                tiers,
                Integer.parseInt(settings.getOrDefault("cohortSize", "")),
                movesIn(settings.getOrDefault("promote", ""), tiers.size()),
                movesIn(settings.getOrDefault("demote", ""), tiers.size()),
                Long.parseLong(settings.getOrDefault("minimumScore", Long.toString(NO_MINIMUM))),
                Integer.parseInt(settings.getOrDefault("rulesVersion", "0")));
        if (!ladder.settings().equals(settings)) {
            throw new IllegalArgumentException("unknown settings");
        }
        return ladder;
    }

    private static String textOf(List<Integer> moves) {
        return (moves.stream().distinct().count() == 1 ? moves.subList(0, 1) : moves)
                .stream().map(String::valueOf).collect(Collectors.joining(","));
    }

    private static List<Integer> movesIn(String text, int tiers) {
        List<Integer> moves =
                Stream.of(text.split(",", -1)).map(Integer::valueOf).toList();
        return moves.size() == 1 ? Collections.nCopies(tiers, moves.get(0)) : moves;
    }
}
