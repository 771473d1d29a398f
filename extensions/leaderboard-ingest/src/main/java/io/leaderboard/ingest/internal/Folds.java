package io.leaderboard.ingest.internal;

import io.leaderboard.Aggregation;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.engine.write.MergedWrite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The folds that are written together, in the order of their first submissions. Not thread-safe. */
final class Folds {
    private static final int MAX_LOOK_BACK = 8;

    /** Whether a write must not pass another, because the last score or the last metadata wins. */
    private final boolean ordered;

    private final Map<String, Map<String, Fold>> lastByPartition = new HashMap<>();

    private List<Fold> inOrder = new ArrayList<>();
    private boolean newestOnly;

    Folds(Board board) {
        ordered = board.definition().aggregation() == Aggregation.LATEST
                || board.definition().metadata();
    }

    /** Returns the fold that took the write in, if any could. */
    @Nullable
    Fold absorb(String partition, MergedWrite write) {

        int reach = ordered ? 1 : MAX_LOOK_BACK;
        for (Fold fold = last(partition, write.member()); fold != null && reach-- > 0; fold = fold.earlier) {
            if (fold.write.absorb(write)) {
                return fold;
            }
        }
        return null;
    }

    void add(Fold fold) {
        inOrder.add(fold);
        if (!fold.write.hasId() || ordered) {
            fold.earlier = lastByPartition
                    .computeIfAbsent(fold.partition, ignored -> new HashMap<>())
                    .put(fold.member, fold);
        }
    }

    /** Goes over to keeping only the newest values. Returns the fold that leaves no need to add this one, if any does. */
    @Nullable
    Fold keepNewest(Fold fold) {
        if (!newestOnly) {
            newestOnly = true;
            List<Fold> all = inOrder;
            inOrder = new ArrayList<>();
            lastByPartition.clear();
            for (Fold earlier : all) {
                Fold keeper = mergeIntoLast(earlier);
                if (keeper == null) {
                    add(earlier);
                } else {
                    keeper.standInFor(earlier);
                }
            }
        }
        return mergeIntoLast(fold);
    }

    boolean keepsNewestOnly() {
        return newestOnly;
    }

    int size() {
        return inOrder.size();
    }

    List<Fold> inOrder() {
        return inOrder;
    }

    private @Nullable Fold mergeIntoLast(Fold fold) {
        Fold last = last(fold.partition, fold.member);
        return last != null && last.write.keepNewer(fold.write) ? last : null;
    }

    private @Nullable Fold last(String partition, String member) {
        return lastByPartition.getOrDefault(partition, Map.of()).get(member);
    }
}
