package io.leaderboard.ingest.internal;

import io.leaderboard.Aggregation;
import io.leaderboard.internal.board.Board;
import io.leaderboard.spi.ScoreCodec;
import io.leaderboard.spi.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The folds that are written together, in the order of their first submissions. Not thread-safe. */
final class Folds {
    private static final int MAX_LOOK_BACK = 8;

    record Key(String partition, String member) {}

    private final Aggregation aggregation;
    private final ScoreCodec codec;
    private final Map<Key, List<Fold>> open = new HashMap<>();
    private List<Fold> inOrder = new ArrayList<>();
    private boolean newestOnly;

    Folds(Board board) {
        aggregation = board.definition().aggregation();
        codec = board.codec();
    }

    /** Returns the fold that took the write in, if any could. */
    @Nullable
    Fold absorb(Key key, Write write) {
        List<Fold> own = open.getOrDefault(key, List.of());
        // Under LATEST the order matters, so a write must not pass another.
        int reach = aggregation == Aggregation.LATEST ? 1 : MAX_LOOK_BACK;
        for (int i = own.size() - 1; i >= Math.max(0, own.size() - reach); i--) {
            if (own.get(i).absorb(write, aggregation, codec)) {
                return own.get(i);
            }
        }
        return null;
    }

    void add(Fold fold) {
        inOrder.add(fold);
        if (!fold.hasId() || aggregation == Aggregation.LATEST) {
            open.computeIfAbsent(new Key(fold.partition, fold.member), ignored -> new ArrayList<>(1))
                    .add(fold);
        }
    }

    /** Goes over to keeping only the newest values, and returns whether that leaves no need to add this fold. */
    boolean keepNewest(Fold fold) {
        if (!newestOnly) {
            newestOnly = true;
            List<Fold> all = inOrder;
            inOrder = new ArrayList<>();
            open.clear();
            all.stream().filter(earlier -> !mergeIntoLast(earlier)).forEach(this::add);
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

    private boolean mergeIntoLast(Fold fold) {
        List<Fold> own = open.get(new Key(fold.partition, fold.member));
        return own != null && own.get(own.size() - 1).keepNewer(fold);
    }
}
