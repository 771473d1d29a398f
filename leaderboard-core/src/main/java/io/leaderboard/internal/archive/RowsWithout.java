package io.leaderboard.internal.archive;

import static java.util.Objects.requireNonNull;

import io.leaderboard.RankStyle;
import io.leaderboard.archive.spi.ArchivedRow;
import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.model.Definition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;

/** An archived copy without the rows whose ordinals are gone. Those below move up, and get the ranks that the copy's style gives them. */
record RowsWithout(Copy copy, Set<Long> gone) implements Rows {

    @Override
    public Manifest manifest() {
        Manifest own = copy.manifest();
        return Copy.draftOf(own, own.id(), own.format(), own.rows() - gone.size(), own.total() - gone.size());
    }

    @Override
    public Iterator<List<ArchivedRow>> batches(long count) {
        RankStyle style = RankStyle.valueOf(
                requireNonNull(Definition.settings(copy.manifest().format()).get("rankStyle")));
        AtomicReference<ArchivedRow> last = new AtomicReference<>(new ArchivedRow(-1, 0, "", new long[0], 0));
        UnaryOperator<ArchivedRow> renumber = row -> last.updateAndGet(before -> {
            long ordinal = before.ordinal() + 1;
            boolean tied = style != RankStyle.ORDINAL && Arrays.equals(before.score(), row.score());
            long rank = tied ? before.rank() : style == RankStyle.DENSE ? before.rank() + 1 : ordinal + 1;
            return new ArchivedRow(ordinal, rank, row.member(), row.score(), row.nanos());
        });
        return kept(copy.batches(copy.manifest().rows()), count, renumber);
    }

    @Override
    public Iterator<List<String>> metadata(long count) {
        return kept(copy.metadata(copy.manifest().rows()), count, text -> text);
    }

    private <T> Iterator<List<T>> kept(Iterator<List<T>> all, long count, UnaryOperator<T> renumber) {
        AtomicLong read = new AtomicLong();
        AtomicLong given = new AtomicLong();
        return Paged.iterator(() -> given.get() < count, () -> {
            List<T> batch = new ArrayList<>();
            while (batch.isEmpty()) {
                for (T item : all.next()) {
                    if (!gone.contains(read.getAndIncrement()) && given.getAndIncrement() < count) {
                        batch.add(renumber.apply(item));
                    }
                }
            }
            return batch;
        });
    }
}
