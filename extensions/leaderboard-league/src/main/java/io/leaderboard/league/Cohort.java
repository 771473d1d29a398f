package io.leaderboard.league;

import com.fasterxml.jackson.annotation.JsonValue;
import io.leaderboard.RankPage;
import io.leaderboard.Ranking;
import io.leaderboard.internal.value.JsonShape;
import java.util.LinkedHashMap;
import java.util.Map;

/** The members who compete with each other in one tier and period. It is read once, and shows no later write. Immutable. */
public interface Cohort {
    /** Returns the tier's name. */
    String tier();

    /**
     * Returns an id that no other cohort of the league has, such as {@code 2025-W23/silver/17}: period, tier and number. If
     * a deleted league had the same name, {@code #} and a token follow.
     */
    String id();

    /** Returns the ranking among the cohort's members. Of two equal scores the earlier leads, so ranks are never shared. */
    Ranking ranking();

    /**
     * Returns the move that a member's place would earn if the period ended now, by the rules of this period. One that is not in
     * the ranking stays. It does not show a tier that {@link League#setTier} has chosen for the next period.
     */
    Move moveOf(String member);

    @JsonValue
    private Object json() {
        RankPage page = ranking().top(Math.toIntExact(Math.max(1, ranking().size())));
        Map<String, Move> moves = new LinkedHashMap<>();
        page.entries().forEach(entry -> moves.put(entry.member(), moveOf(entry.member())));
        return new JsonShape()
                .with("tier", tier())
                .with("id", id())
                .with("ranking", page)
                .with("moveOf", moves)
                .toMap();
    }
}
