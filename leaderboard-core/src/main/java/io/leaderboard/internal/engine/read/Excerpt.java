package io.leaderboard.internal.engine.read;

import io.leaderboard.Cursor;
import io.leaderboard.Freshness;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.value.Limits;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** What a cache keeps of a ranking: its best members, or else landmarks of all of them. Immutable. */
public final class Excerpt {
    private static final HexFormat HEX = HexFormat.of();

    /** A member as a cache stores it. The key is its score and tie time, in hexadecimal. */
    public record Row(String member, String key, String metadata) {}

    /** The indexes of a page. It may reach past the last member. */
    public record Range(int from, int size) {}

    private final Format format;
    private final List<Position> positions;
    private final FixedSource index;
    private final long total;
    private final @Nullable Instant staleSince;
    private final @Nullable Landmarks landmarks;

    private Excerpt(
            Format format,
            List<Position> positions,
            long total,
            @Nullable Instant staleSince,
            @Nullable Landmarks landmarks) {
        this.format = format;
        this.positions = positions;
        this.total = Math.max(total, positions.size());
        this.staleSince = staleSince;
        this.landmarks = landmarks;
        index = new FixedSource(format, positions);
    }

    /** Returns that of a ranking without members. */
    public static Excerpt empty(Board board) {
        return new Excerpt(Format.of(board), List.of(), 0, null, null);
    }

    public static CompletableFuture<Excerpt> ofTop(Reads reads, int count) {
        return reads.top(count).thenApply(page -> of(reads, page.positions(), page));
    }

    /** Returns all of a ranking that is in memory. */
    public static Excerpt ofAll(Reads fixed) {
        Page first = fixed.top(1).join();
        List<Position> positions = new ArrayList<>();
        for (int number = 1; positions.size() < first.total(); number++) {
            positions.addAll(fixed.page(new PageRequest.Numbered(number, Limits.MAX_PAGE, null))
                    .join()
                    .positions());
        }
        return of(fixed, positions, first);
    }

    public static CompletableFuture<Excerpt> ofLandmarks(Reads reads, double share, Executor threads) {
        return reads.landmarks(share, threads).thenApply(read -> new Excerpt(reads.format, List.of(), 0, null, read));
    }

    private static Excerpt of(Reads reads, List<Position> positions, Page first) {
        return new Excerpt(
                reads.format.at(first.format().nanos()),
                positions,
                first.total(),
                first.freshness() == Freshness.STALE ? first.asOf() : null,
                null);
    }

    /** Returns another excerpt of this board from its stored parts. Throws, with the reason, if they are damaged. */
    public Excerpt parse(List<Row> rows, long members, long scoredAt, byte @Nullable [] storedLandmarks)
            throws IOException {
        ScoreCodec codec = format.codec();
        List<Position> parsed = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (Row row : rows) {
            expect(row.key.length() == 2 * codec.keyLength(), "an entry is from another kind of board");
            byte[] id = Limits.memberBytes(row.member);
            byte[] bytes = Arrays.copyOf(HEX.parseHex(row.key), codec.keyLength() + id.length);
            System.arraycopy(id, 0, bytes, codec.keyLength(), id.length);
            expect(codec.isPosition(bytes), "an entry is out of range");
            Position position = new Position(bytes, false, row.metadata);
            expect(
                    parsed.isEmpty() || codec.compare(parsed.get(parsed.size() - 1), position) < 0,
                    "its entries are out of order");
            expect(seen.add(row.member), "a member has two entries");
            parsed.add(position);
        }
        return new Excerpt(
                format.at(scoredAt),
                parsed,
                members,
                null,
                storedLandmarks == null ? null : Landmarks.parse(storedLandmarks, format));
    }

    public Row row(int at) {
        Position position = positions.get(at);
        return new Row(
                format.codec().member(position),
                HEX.formatHex(position.bytes(), 0, format.codec().keyLength()),
                position.metadata());
    }

    public byte @Nullable [] storedLandmarks() throws IOException {
        return landmarks == null ? null : landmarks.toBytes();
    }

    public boolean decays() {
        return format.decays();
    }

    /** On a board that decays, returns the time whose scores are shown. */
    public long scoredAt() {
        return format.nanos();
    }

    /** Returns how many members the ranking has. */
    public long total() {
        return total;
    }

    public boolean isWhole() {
        return positions.size() == total;
    }

    /** Returns its date if it was stale when it was read: from a rolling window that is behind, or from teams that nobody follows. */
    public @Nullable Instant staleSince() {
        return staleSince;
    }

    /** Returns roughly how much of the heap its ids, metadata and landmarks take. */
    public long heapBytes() {
        return (landmarks == null ? 0 : landmarks.heapBytes())
                + positions.stream()
                        .mapToLong(position -> 4L * position.bytes().length
                                + 2L * position.metadata().length())
                        .sum();
    }

    public List<String> members(int most) {
        return positions.stream().limit(most).map(format.codec()::member).toList();
    }

    public List<RankEntry> entries() {
        return index.entries();
    }

    /** Returns -1 if the member is not here. */
    public int indexOf(String member) {
        Position found = index.find(member);
        return found == null ? -1 : index.countAhead(found, false);
    }

    /** Returns reads of these members, as if there were no others. */
    public ReadEngine reads(Instant asOf, Freshness freshness) {
        return index.reads(asOf, freshness);
    }

    /** Returns reads that check their arguments and then fail. */
    public ReadEngine failing(Throwable failure) {
        return Reads.failing(format, failure);
    }

    public Cursor cursorAt(int at, boolean forward) {
        return new Bookmark(positions.get(at), forward, null).toCursor(format);
    }

    /** Returns the page beyond a cursor, or null if it is of a range of scores, or if some of it may lie beyond these members. */
    public @Nullable Range rangeAt(Cursor cursor, int size) {
        Bookmark bookmark = Bookmark.of(cursor, format);
        int anchor = index.countAhead(bookmark.position(), bookmark.forward());
        int from = bookmark.forward() ? anchor : Math.max(0, anchor - size);
        boolean inside = bookmark.forward() ? anchor + size <= index.size() : anchor < index.size();
        return bookmark.range() == null && (inside || isWhole())
                ? new Range(from, bookmark.forward() ? size : anchor - from)
                : null;
    }

    /** Returns the index at which a full page beyond a cursor would start, which may be negative. */
    public long startAt(Cursor cursor, int size) {
        Bookmark bookmark = Bookmark.of(cursor, format);
        return index.countAhead(bookmark.position(), bookmark.forward()) - (bookmark.forward() ? 0L : size);
    }

    /** Returns whether members that are not here may be ahead of a cursor. */
    public boolean endsBefore(Cursor cursor) {
        return !isWhole() && index.countAhead(Bookmark.of(cursor, format).position(), false) == index.size();
    }

    private static void expect(boolean holds, String otherwise) throws IOException {
        if (!holds) {
            throw new IOException(otherwise);
        }
    }

    /** The answer to one look-up of several members. It has those that are ranked, in the order in which they were asked for. */
    public static final class Found {
        private final ScoreCodec codec;
        private final List<Position> positions;

        private Found(ScoreCodec codec, List<Position> positions) {
            this.codec = codec;
            this.positions = positions;
        }

        /** See {@link Reads#lookUp}. */
        public static CompletableFuture<Found> read(Reads reads, int shard, int shards, List<byte[]> members) {
            return reads.lookUp(shard, shards, members).thenApply(found -> new Found(reads.format.codec(), found));
        }

        public boolean hasAt(int at, byte[] member) {
            return at < positions.size() && codec.isOf(positions.get(at), member);
        }
    }

    /**
     * Places one of the members that a look-up has found.
     *
     * @param rest has the landmarks, which are needed unless this excerpt is whole
     */
    public Placement place(Found found, int at, String member, @Nullable Excerpt rest, long cap) {
        return new Placement(found.positions.get(at), member, rest == null ? null : rest.landmarks, cap);
    }

    /**
     * A member's live position among the best. If the member has moved since they were read, it is moved in their ranks too, so
     * that its entry and the page agree. Each read gives null if only the store can answer.
     */
    public final class Placement {
        private final Position live;
        private final @Nullable Landmarks rest;
        private final long cap;
        private final boolean inRange;
        private final boolean moved;
        private final FixedSource ranks;

        private Placement(Position live, String member, @Nullable Landmarks rest, long cap) {
            this.live = live;
            this.rest = rest;
            this.cap = cap;
            Position old = index.find(member);
            inRange = isWhole() || (index.size() > 0 && format.codec().compare(live, index.last()) <= 0);
            moved = old == null ? inRange : format.codec().compare(old, live) != 0;
            ranks = moved ? index.replacing(old, inRange ? live : null) : index;
        }

        public boolean isAmongBest() {
            return inRange;
        }

        public boolean hasMoved() {
            return moved;
        }

        public @Nullable RankEntry entry() {
            if (!isKnown()) {
                return null;
            }
            if (inRange) {
                return ranks.entry(live);
            }
            return rest == null ? null : rest.entry(live, ranks, moved);
        }

        public @Nullable Double percentile() {
            if (!isKnown()) {
                return null;
            }
            OptionalDouble counted = inRange ? ranks.percentile(live, total()) : OptionalDouble.empty();
            if (counted.isPresent()) {
                return counted.getAsDouble();
            }
            return rest == null ? null : rest.percentile(live, ranks, cap);
        }

        /** Returns a page of the best after the move. Its total counts only them. */
        public @Nullable RankPage page(PageRequest.Numbered request, Instant asOf, Freshness freshness) {
            return !isWhole() && request.end() >= ranks.size()
                    ? null
                    : ranks.reads(asOf, freshness)
                            .page(new PageRequest.Numbered(request.number(), request.size(), null))
                            .join();
        }

        public long total() {
            return isWhole() ? ranks.size() : Math.max(total, ranks.size() + 1L);
        }

        /** On a board with a cap, the shards hold members that are not ranked, and a move changes who is. */
        private boolean isKnown() {
            return cap == Long.MAX_VALUE || (!moved && (inRange || (rest != null && rest.isWithin(cap, live))));
        }
    }
}
