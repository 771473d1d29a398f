package io.leaderboard.ingest.internal;

import io.leaderboard.Aggregation;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.engine.write.MergedWrite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** The folds that are written together, in the order of their first submissions. Not thread-safe. */
final class Folds {
    private static final int MAX_LOOK_BACK = 8;

    /** Bounds the memory of the submissions that all folds together keep apart. */
    private static final int MAX_SINGLES = 50_000;

    /** Whether a write must not pass another, because the last score or the last metadata wins. */
    private final boolean ordered;

    private final Map<String, Map<String, Fold>> lastByPartition = new HashMap<>();

    private List<Fold> inOrder = new ArrayList<>();
    private boolean newestOnly;
    private int singles;

    Folds(Board board) {
        ordered = board.definition().aggregation() == Aggregation.LATEST
                || board.definition().metadata();
    }

    /** Returns the stage of the write, if a fold could take it in. */
    @Nullable
    CompletionStage<SubmitResult> absorb(String partition, MergedWrite write) {

        int reach = ordered ? 1 : MAX_LOOK_BACK;
        for (Fold fold = last(partition, write.member()); fold != null && reach-- > 0; fold = fold.earlier) {
            CompletionStage<SubmitResult> stage = fold.absorb(write, singles < MAX_SINGLES);
            if (stage != null) {
                singles += fold.keepsAllApart() ? 1 : 0;
                return stage;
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

    /** Goes over to keeping only the newest values. Returns the stage of the fold if there is no need to add it. */
    @Nullable
    CompletionStage<SubmitResult> keepNewest(Fold fold) {
        if (!newestOnly) {
            newestOnly = true;
            List<Fold> all = inOrder;
            inOrder = new ArrayList<>();
            lastByPartition.clear();
            for (Fold earlier : all) {
                CompletionStage<SubmitResult> merged = mergeIntoLast(earlier);
                if (merged == null) {
                    add(earlier);
                } else {
                    earlier.endWith(merged);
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

    private @Nullable CompletionStage<SubmitResult> mergeIntoLast(Fold fold) {
        Fold last = last(fold.partition, fold.member);
        return last == null ? null : last.keepNewer(fold);
    }

    private @Nullable Fold last(String partition, String member) {
        return lastByPartition.getOrDefault(partition, Map.of()).get(member);
    }
}
