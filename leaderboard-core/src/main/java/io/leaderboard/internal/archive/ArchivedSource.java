package io.leaderboard.internal.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.archive.spi.ArchivedRow;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.engine.read.Format;
import io.leaderboard.internal.engine.read.Reader;
import io.leaderboard.internal.engine.read.Source;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Slice;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Presents an archived period as one shard, for one read. Its methods block and return completed futures. */
record ArchivedSource(Copy copy, ScoreCodec codec, long size) implements Source {
    private static final int ROWS_THAT_END_A_SEARCH = 128;
    private static final int MEMBERS_AT_ONCE = 1_000;

    static Reader reader(Board board, Copy copy) {
        return new Reader(
                new ArchivedSource(copy, board.codec(), copy.manifest().rows()), Format.of(board), board.now());
    }

    static Position position(ScoreCodec codec, ArchivedRow row) {
        return codec.place(row.score(), row.nanos(), row.member().getBytes(UTF_8));
    }

    @Override
    public long cap() {
        return Long.MAX_VALUE;
    }

    @Override
    public CompletableFuture<List<Slice>> read(int shard, List<Query> queries) {
        Map<String, ArchivedRow> known = find(queries.stream()
                .map(this::memberOf)
                .filter(member -> !member.isEmpty())
                .toList());
        return completedFuture(queries.stream()
                .map(query -> answer(query, known.get(memberOf(query))))
                .toList());
    }

    @Override
    public CompletableFuture<List<Position>> lookUp(int shard, List<byte[]> members) {
        List<String> ids = members.stream().map(id -> new String(id, UTF_8)).toList();
        Map<String, ArchivedRow> found = find(ids);
        return completedFuture(copy.positions(
                ids.stream().map(found::get).filter(Objects::nonNull).toList(), codec));
    }

    /** A cursor's position also names a member. Looking that member up usually saves a search. */
    private String memberOf(Query query) {
        return switch (query.anchor()) {
            case INDEX, LANDMARK, SCORE -> "";
            case MEMBER -> new String(query.bytes(), UTF_8);
            case FROM, BEHIND -> codec.member(new Position(query.bytes()));
        };
    }

    private Map<String, ArchivedRow> find(List<String> members) {
        Map<String, ArchivedRow> found = new HashMap<>();
        for (List<String> piece : Paged.pieces(members, MEMBERS_AT_ONCE)) {
            copy.archive()
                    .lookUp(List.of(copy.manifest()), piece)
                    .values()
                    .forEach(rows -> rows.forEach(row -> found.put(row.member(), row)));
        }
        return found;
    }

    private Slice answer(Query query, @Nullable ArchivedRow own) {
        long anchor = switch (query.anchor()) {
            case INDEX, LANDMARK -> Math.min(query.index(), size);
            case SCORE -> throw new IllegalArgumentException("an archive does not list its distinct scores");
            case MEMBER -> own == null ? -1 : own.ordinal();
            case FROM, BEHIND -> countAhead(new Position(query.bytes()), query.anchor() == Query.Anchor.BEHIND, own);
        };
        if (anchor < 0) {
            return new Slice(size, anchor, 0, List.of(), 0, 0, null);
        }
        long start = Math.max(0, anchor - query.before());
        long end = Math.min(size, anchor + query.after());
        List<ArchivedRow> rows =
                own != null && own.ordinal() == start && end == start + 1 ? List.of(own) : copy.range(start, end);
        List<Position> entries = copy.positions(rows, codec);
        if (!query.ties() || rows.isEmpty()) {
            return new Slice(size, anchor, start, entries, 0, 0, null);
        }
        ArchivedRow first = rows.get(0);
        // If ranks are shared, the stored rank shows how many rows are better. The end of the tie is needed only for
        // the standing of a single member.
        boolean standing = query.anchor() == Query.Anchor.MEMBER && query.before() == 0 && query.after() == 1;
        return new Slice(size, anchor, start, entries, first.rank() - 1, standing ? endOfTie(first) : 0, null);
    }

    private long countAhead(Position position, boolean orEqual, @Nullable ArchivedRow own) {
        if (own != null && codec.compare(position(codec, own), position) == 0) {
            return own.ordinal() + (orEqual ? 1 : 0);
        }
        return search(0, size, row -> codec.compare(position(codec, row), position) < (orEqual ? 1 : 0));
    }

    /** Most ties are short, so this searches growing ranges after the row instead of the whole ranking. */
    private long endOfTie(ArchivedRow from) {
        Predicate<ArchivedRow> tied = row -> Arrays.equals(row.score(), from.score());
        long low = from.ordinal() + 1;
        for (long width = ROWS_THAT_END_A_SEARCH; ; width *= 16) {
            long high = Math.min(size, low + width);
            long end = search(low, high, tied);
            if (end < high || high == size) {
                return end;
            }
            low = high;
        }
    }

    /** Returns the first ordinal in a range whose row fails the test. All rows that pass it must come first. */
    private long search(long from, long to, Predicate<ArchivedRow> ahead) {
        long low = from;
        long high = to;
        while (high - low > ROWS_THAT_END_A_SEARCH) {
            long middle = (low + high) >>> 1;
            if (ahead.test(copy.range(middle, middle + 1).get(0))) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low + copy.range(low, high).stream().takeWhile(ahead).count();
    }
}
