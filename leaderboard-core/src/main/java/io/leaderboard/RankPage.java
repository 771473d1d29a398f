package io.leaderboard;

import com.fasterxml.jackson.annotation.JsonValue;
import io.leaderboard.internal.value.JsonShape;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Consecutive entries of a ranking, always in order and never with a member twice. Immutable. */
public interface RankPage {
    /** Returns the entries, best first; none for a page past the end. */
    List<RankEntry> entries();

    /** Returns the number of members in the whole ranking. */
    long total();

    /** Returns the entry of the member given to {@link Ranking#page(int, int, String)}, if that member is ranked. */
    Optional<RankEntry> ownEntry();

    /** Returns when the entries were read off the board. */
    Instant asOf();

    /** Returns where the entries came from. */
    Freshness freshness();

    /** Returns what this page lacks; usually nothing. */
    default Set<Degradation> degradations() {
        return Set.of();
    }

    /** Returns the cursor to the entries after this page, if there are any. */
    Optional<Cursor> next();

    /** Returns the cursor to the entries before this page, if there are any. */
    Optional<Cursor> previous();

    @JsonValue
    private Object json() {
        return new JsonShape()
                .with("entries", entries())
                .with("total", total())
                .with("ownEntry", ownEntry())
                .with("asOf", asOf())
                .with("freshness", freshness())
                .with("degradations", degradations())
                .with("next", next())
                .with("previous", previous())
                .toMap();
    }
}
