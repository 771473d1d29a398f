package io.leaderboard.internal.archive;

import io.leaderboard.LeaderboardException;
import io.leaderboard.SortOrder;
import io.leaderboard.archive.spi.ArchivedRow;
import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.engine.read.Bookmark;
import io.leaderboard.internal.engine.read.Entry;
import io.leaderboard.internal.engine.read.LiveReads;
import io.leaderboard.internal.engine.read.Page;
import io.leaderboard.internal.engine.read.Reader;
import io.leaderboard.internal.engine.read.Reads;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.model.period.Period;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A closed period in the store. */
public final class StoredRows implements Rows {
    static final String WITH_METADATA = ";keepMetadata=true";

    private static final int BATCH = 2_000;

    private final Reads reads;
    private final ScoreCodec codec;
    private final Manifest manifest;

    public StoredRows(ShardSet shardSet, Period period) {
        Board board = shardSet.board();
        reads = LiveReads.of(shardSet, now -> period.table()).onCurrentRanking();
        codec = board.codec();
        long size = Futures.await(reads.run(Reader::size));
        manifest = new Manifest(
                0,
                new PeriodArchives(shardSet, period.view()).series(),
                period.span().id(),
                period.order(),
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
                + definition.rankStyle() + ";encoding=" + definition.encoding() + ";decimals=" + definition.decimals()
                + (definition.metadata() ? WITH_METADATA : "");
    }

    @Override
    public Manifest manifest() {
        return manifest;
    }

    @Override
    public Iterator<List<ArchivedRow>> batches(long count) {
        return batches(count, (ordinal, entry) -> {
            Position at = entry.position();
            return new ArchivedRow(ordinal, entry.rank(), entry.member(), codec.score(at), codec.nanos(at));
        });
    }

    @Override
    public Iterator<List<String>> metadata(long count) {
        return batches(count, (ordinal, entry) -> entry.position().metadata());
    }

    private <T> Iterator<List<T>> batches(long count, BiFunction<Long, Entry, T> asRow) {
        AtomicReference<@Nullable Bookmark> last = new AtomicReference<>();
        return Paged.ranges(0, count, BATCH, (from, size) -> {
            Bookmark after = last.get();
            Page page =
                    Futures.await(reads.run(reader -> after == null ? reader.page(0, size) : reader.page(after, size)));
            if (page.rows().size() != size || page.total() != manifest.total()) {
                throw new LeaderboardException(Copy.describe(manifest) + " changed in the store while it was read");
            }
            last.set(new Bookmark(page.rows().get(size - 1).position(), true, null));
            List<T> rows = new ArrayList<>(size);
            page.rows().forEach(entry -> rows.add(asRow.apply(from + rows.size(), entry)));
            return rows;
        });
    }
}
