package io.leaderboard.internal.archive;

import io.leaderboard.LeaderboardException;
import io.leaderboard.SortOrder;
import io.leaderboard.archive.spi.ArchivedRow;
import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.board.Board;
import io.leaderboard.internal.board.Definition;
import io.leaderboard.internal.board.Scope;
import io.leaderboard.internal.read.Bookmark;
import io.leaderboard.internal.read.Entry;
import io.leaderboard.internal.read.Format;
import io.leaderboard.internal.read.Page;
import io.leaderboard.internal.read.Reader;
import io.leaderboard.internal.read.StoredSource;
import io.leaderboard.internal.store.Position;
import io.leaderboard.internal.store.ScoreCodec;
import io.leaderboard.internal.time.Period;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A closed period in the store. */
public final class StoredRows implements Rows {
    private static final int BATCH = 2_000;

    private final Reader reader;
    private final Manifest manifest;

    public StoredRows(Scope scope, Period period) {
        Board board = scope.board();
        reader = new Reader(new StoredSource(scope, period.table()), Format.of(board), board.now());
        long size = Futures.await(reader.size(), false);
        manifest = new Manifest(
                0,
                Shelves.series(scope, period.view()),
                period.span().id(),
                period.table().order(),
                period.span().end().toEpochMilli(),
                format(board.definition()),
                board.codec().columns(),
                board.definition().decimals(),
                size,
                size,
                "");
    }

    static String format(Definition definition) {
        return "format=1;order="
                + definition.orders().stream().map(SortOrder::name).collect(Collectors.joining(",")) + ";rankStyle="
                + definition.rankStyle() + ";encoding=" + definition.encoding() + ";decimals=" + definition.decimals();
    }

    @Override
    public Manifest manifest() {
        return manifest;
    }

    @Override
    public Iterator<List<ArchivedRow>> batches(long count) {
        return new Iterator<>() {
            private long done;
            private @Nullable Position last;

            @Override
            public boolean hasNext() {
                return done < count;
            }

            @Override
            public List<ArchivedRow> next() {
                int size = (int) Math.min(BATCH, count - done);
                Page page = Futures.await(
                        last == null ? reader.page(0, size) : reader.page(new Bookmark(last, true, null), size), false);
                if (page.rows().size() != size || page.total() != manifest.total()) {
                    throw new LeaderboardException(Copy.describe(manifest) + " changed in the store while it was read");
                }
                ScoreCodec codec = reader.format().codec();
                List<ArchivedRow> rows = new ArrayList<>(size);
                for (Entry entry : page.rows()) {
                    Position position = entry.position();
                    rows.add(new ArchivedRow(
                            done++, entry.rank(), entry.member(), codec.score(position), codec.nanos(position)));
                    last = position;
                }
                return rows;
            }
        };
    }
}
