package io.leaderboard;

import com.fasterxml.jackson.annotation.JsonValue;
import io.leaderboard.internal.value.JsonShape;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * How a submission ended, and where it has put the member. Immutable. The ranks are those of the ranking that the {@link #result}
 * describes, read just after the write.
 */
public interface RankedResult {
    /** Returns what {@link Leaderboard#submit(Submission)} would have. */
    SubmitResult result();

    /** Returns the rank that the member would have without the write. Empty if it was not ranked. */
    OptionalLong previousRank();

    /** Returns the member's entry, if it is ranked. */
    Optional<RankEntry> entry();

    /** Returns up to ten members that the write has passed, best first. A newcomer has passed all who are behind it. */
    List<RankEntry> overtaken();

    /** Returns the nearest member with a better rank, if there is one. */
    Optional<RankEntry> ahead();

    @JsonValue
    private Object json() {
        return new JsonShape()
                .with("result", result())
                .with("previousRank", previousRank())
                .with("entry", entry())
                .with("overtaken", overtaken())
                .with("ahead", ahead())
                .toMap();
    }
}
