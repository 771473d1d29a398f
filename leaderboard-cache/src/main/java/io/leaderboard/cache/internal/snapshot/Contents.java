package io.leaderboard.cache.internal.snapshot;

import io.leaderboard.RankEntry;
import io.leaderboard.internal.engine.read.Excerpt;
import java.util.Map;
import java.util.Optional;

/** The entries of a snapshot, ranked and ready to be served. They never change. */
public final class Contents {
    // Measured on a 64-bit JVM with compressed pointers, and rounded up.
    private static final int BYTES_PER_SNAPSHOT = 1_024;
    private static final int BYTES_PER_ENTRY = 240;
    private static final int BYTES_PER_DETAIL = 130;

    private final Excerpt ranks;
    private final RankEntry[] entries;
    private final int bytes;

    /** The stamp up to which {@link Exclusions} has compared its findings with these entries. */
    volatile long agreesUntil = Exclusions.NONE;

    Contents(Excerpt ranks, Map<String, Map<String, String>> details) {
        this.ranks = ranks;
        entries = ranks.entries().toArray(RankEntry[]::new);
        long size = BYTES_PER_SNAPSHOT + ranks.heapBytes();

        for (int i = 0; i < entries.length; i++) {
            RankEntry entry = entries[i];
            Map<String, String> own = details.getOrDefault(entry.member(), Map.of());
            entries[i] = DetailedEntry.of(entry, own);
            size += BYTES_PER_ENTRY + (long) BYTES_PER_DETAIL * own.size() + 2L * Details.length(own);
        }
        bytes = (int) Math.min(Integer.MAX_VALUE, size);
    }

    public Excerpt ranks() {
        return ranks;
    }

    public int size() {
        return entries.length;
    }

    long total() {
        return ranks.total();
    }

    int bytes() {
        return bytes;
    }

    /** Returns whether these are all the ranking's entries. */
    public boolean isWhole() {
        return ranks.isWhole();
    }

    RankEntry entry(int at) {
        return entries[at];
    }

    public Optional<RankEntry> find(String member) {
        int at = ranks.indexOf(member);
        return at < 0 ? Optional.empty() : Optional.of(entries[at]);
    }

    Map<String, String> detailsOf(String member) {
        return find(member).map(RankEntry::details).orElse(Map.of());
    }

    /** Adds this snapshot's details to an entry that was read elsewhere. */
    public RankEntry withDetails(RankEntry entry) {
        return DetailedEntry.of(entry, detailsOf(entry.member()));
    }
}
