package io.leaderboard.cache.internal.snapshot;

import io.leaderboard.RankEntry;
import io.leaderboard.Score;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An entry with its details, which are no part of its equality. */
public record DetailedEntry(RankEntry entry, Map<String, String> details) implements RankEntry {
    public static RankEntry of(RankEntry entry, Map<String, String> details) {
        if (details.isEmpty()) {
            return entry;
        }
        return new DetailedEntry(entry instanceof DetailedEntry old ? old.entry : entry, details);
    }

    @Override
    public String member() {
        return entry.member();
    }

    @Override
    public long rank() {
        return entry.rank();
    }

    @Override
    public long rankMargin() {
        return entry.rankMargin();
    }

    @Override
    public Score score() {
        return entry.score();
    }

    @Override
    public Instant achievedAt() {
        return entry.achievedAt();
    }

    @Override
    public Optional<String> metadata() {
        return entry.metadata();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return entry.equals(other);
    }

    @Override
    public int hashCode() {
        return entry.hashCode();
    }

    @Override
    public String toString() {
        return entry + " " + details;
    }
}
