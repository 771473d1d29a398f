package io.leaderboard.cache.internal.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.Freshness;
import io.leaderboard.RankEntry;
import io.leaderboard.internal.engine.read.FixedSource;
import io.leaderboard.internal.engine.read.Format;
import io.leaderboard.internal.engine.read.Landmarks;
import io.leaderboard.internal.engine.read.Reads;
import io.leaderboard.internal.model.Position;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The entries of a snapshot, ranked and ready to be served. They never change. */
public final class Contents {
    // Measured on a 64-bit JVM with compressed pointers, and rounded up.
    private static final int BYTES_PER_SNAPSHOT = 1_024;
    private static final int BYTES_PER_ENTRY = 240;
    private static final int BYTES_PER_DETAIL = 130;

    private final Format format;
    private final Subject.Ranks ranks;
    private final RankEntry[] entries;
    private final long total;

    private final FixedSource index;

    private final int bytes;

    /** The stamp up to which {@link Exclusions} has compared its findings with these entries. */
    volatile long agreesUntil = Exclusions.NONE;

    Contents(Format format, Subject.Ranks ranks, Map<String, Map<String, String>> details) {
        this.format = format.at(ranks.scoredAt());
        this.ranks = ranks;
        List<Position> positions = ranks.positions();
        total = Math.max(ranks.total(), positions.size());

        index = new FixedSource(this.format, positions);
        entries = index.entries().toArray(RankEntry[]::new);
        Landmarks landmarks = ranks.landmarks();
        long size = BYTES_PER_SNAPSHOT + (landmarks == null ? 0 : landmarks.heapBytes());

        for (int i = 0; i < entries.length; i++) {
            RankEntry entry = entries[i];
            Map<String, String> own = details.getOrDefault(entry.member(), Map.of());
            entries[i] = DetailedEntry.of(entry, own);
            size += BYTES_PER_ENTRY
                    + 4L * positions.get(i).bytes().length
                    + 2L * positions.get(i).metadata().length();
            size += (long) BYTES_PER_DETAIL * own.size() + 2L * Details.length(own);
        }
        bytes = (int) Math.min(Integer.MAX_VALUE, size);
    }

    public Format format() {
        return format;
    }

    public int size() {
        return entries.length;
    }

    long total() {
        return total;
    }

    /** See {@link Subject.Ranks#behind}. */
    boolean isBehind() {
        return ranks.behind();
    }

    public @Nullable Landmarks landmarks() {
        return ranks.landmarks();
    }

    FixedSource index() {
        return index;
    }

    int bytes() {
        return bytes;
    }

    /** Returns whether these are all the ranking's entries. */
    public boolean isWhole() {
        return entries.length == total;
    }

    RankEntry entry(int at) {
        return entries[at];
    }

    Position position(int at) {
        return ranks.positions().get(at);
    }

    public int countAhead(Position position, boolean orEqual) {
        return index.countAhead(position, orEqual);
    }

    public Optional<RankEntry> find(String member) {
        return Optional.ofNullable(index.find(member.getBytes(UTF_8))).map(found -> entries[countAhead(found, false)]);
    }

    Map<String, String> detailsOf(String member) {
        return find(member).map(RankEntry::details).orElse(Map.of());
    }

    /** Adds this snapshot's details to an entry that was read elsewhere. */
    public RankEntry withDetails(RankEntry entry) {
        return DetailedEntry.of(entry, detailsOf(entry.member()));
    }

    /** Returns core's reads over these entries, as if there were no others. */
    public Reads reads(Instant asOf, Freshness freshness) {
        return index.reads(asOf, freshness);
    }
}
