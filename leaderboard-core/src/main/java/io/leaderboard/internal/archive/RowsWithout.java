package io.leaderboard.internal.archive;

import static java.util.Objects.requireNonNull;

import io.leaderboard.RankStyle;
import io.leaderboard.archive.spi.ArchivedRow;
import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.internal.model.Definition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;

/** An archived copy without some of its rows. Those below move up, and get the ranks that the copy's style gives them. */
final class RowsWithout implements Rows {
    private final Copy copy;
    private final Set<Long> gone;

    /** The set has the ordinals of the rows to leave out. */
    RowsWithout(Copy copy, Set<Long> gone) {
        this.copy = copy;
        this.gone = gone;
    }

    @Override
    public Manifest manifest() {
        Manifest own = copy.manifest();
        return new Manifest(
                own.id(),
                own.series(),
                own.period(),
                own.startMillis(),
                own.endMillis(),
                own.format(),
                own.columns(),
                own.decimals(),
                own.rows() - gone.size(),
                own.total() - gone.size(),
                "");
    }

    @Override
    public Iterator<List<ArchivedRow>> batches(long count) {
        RankStyle style = RankStyle.valueOf(
                requireNonNull(Definition.settings(copy.manifest().format()).get("rankStyle")));
        AtomicReference<ArchivedRow> last = new AtomicReference<>(new ArchivedRow(-1, 0, "", new long[0], 0));
        return kept(
                copy.batches(copy.manifest().rows()),
                count,
                row -> last.updateAndGet(before -> {
                    long ordinal = before.ordinal() + 1;
                    boolean tied = style != RankStyle.ORDINAL && Arrays.equals(before.score(), row.score());
                    return new ArchivedRow(
                            ordinal,
                            tied ? before.rank() : style == RankStyle.DENSE ? before.rank() + 1 : ordinal + 1,
                            row.member(),
                            row.score(),
                            row.nanos());
                }));
    }

    @Override
    public Iterator<List<String>> metadata(long count) {
        return kept(copy.metadata(copy.manifest().rows()), count, text -> text);
    }

    private <T> Iterator<List<T>> kept(Iterator<List<T>> all, long count, UnaryOperator<T> renumber) {
        return new Iterator<>() {
            private long read;
            private long given;

            @Override
            public boolean hasNext() {
                return given < count;
            }

            @Override
            public List<T> next() {
                List<T> batch = new ArrayList<>();
                while (batch.isEmpty()) {
                    for (T item : all.next()) {
                        if (!gone.contains(read++) && given < count) {
                            batch.add(renumber.apply(item));
                            given++;
                        }
                    }
                }
                return batch;
            }
        };
    }
}
