package io.leaderboard.ingest.internal;

import static java.util.Objects.requireNonNull;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardException;
import io.leaderboard.StoreException;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.write.MergedWrite;
import io.leaderboard.internal.facade.BoardHandle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes folds, and gives each its end. */
record FoldWriter(Leaderboard board, boolean orderMatters) {
    private static final Logger LOG = LoggerFactory.getLogger(FoldWriter.class);

    /** Returns the folds that are to be tried again, in order. */
    List<Fold> write(List<Fold> folds, boolean mayRetry) {
        List<Fold> ready;
        try {
            ready = underLatestSettings(folds);
        } catch (LeaderboardException e) {
            Map<Fold, SubmitResult> unsent = new LinkedHashMap<>();
            folds.forEach(fold -> unsent.put(fold, fold.write.failed(e)));
            return end(folds, unsent, mayRetry);
        }
        return end(ready, send(ready), mayRetry);
    }

    /** Another instance may have limited the attempts or switched the log on, and a merged write would count as only one. */
    private List<Fold> underLatestSettings(List<Fold> folds) {
        if (folds.stream().noneMatch(Fold::isMerged)) {
            return folds;
        }
        Board settings = BoardHandle.behind(board).board();
        Futures.await(settings.known().confirmAlive());
        int maxAttempts = settings.state().rules().maxAttempts();
        boolean logs = settings.state().rules().logKept() != null;
        return folds.stream()
                .flatMap(fold -> maxAttempts > 0 || (logs && fold.keepsAllApart())
                        ? fold.unfold(maxAttempts).stream()
                        : Stream.of(fold))
                .toList();
    }

    private List<Fold> end(List<Fold> folds, Map<Fold, SubmitResult> results, boolean mayRetry) {
        List<Fold> again = new ArrayList<>();
        Set<Map.Entry<String, String>> overtaken = new HashSet<>();
        List<LeaderboardException> failures = new ArrayList<>();
        for (int i = folds.size() - 1; i >= 0; i--) {
            Fold fold = folds.get(i);
            Map.Entry<String, String> key = Map.entry(fold.partition, fold.member);
            if (mayRetry && isSafeToRetry(requireNonNull(results.get(fold))) && !overtaken.contains(key)) {
                again.add(fold);
                results.remove(fold);
            } else if (orderMatters) {
                overtaken.add(key);
            }
        }
        results.forEach((fold, result) -> {
            result.failure().ifPresent(failures::add);
            fold.end(result, result.failure().orElse(null));
        });
        if (!failures.isEmpty()) {
            LOG.error("{} gathered writes to {} failed", failures.size(), board, failures.get(0));
        }
        Collections.reverse(again);
        return again;
    }

    private Map<Fold, SubmitResult> send(List<Fold> folds) {
        Map<String, List<Fold>> byPartition = folds.stream()
                .collect(Collectors.groupingBy(fold -> fold.partition, LinkedHashMap::new, Collectors.toList()));
        List<ParallelSubmit.Part> parts = new ArrayList<>();
        Map<Fold, Integer> lastIndexes = new HashMap<>();
        byPartition.forEach((partition, own) -> {
            int size = 0;
            for (Fold fold : own) {
                size += fold.write.size();
                lastIndexes.put(fold, size - 1);
            }
            List<MergedWrite> writes = own.stream().map(fold -> fold.write).toList();
            parts.add(new ParallelSubmit.Part(
                    partition.equals(Fold.NO_PARTITION) ? board : board.partition(partition),
                    size,
                    handle -> handle.beginSubmitMerged(writes)));
        });
        Iterator<List<SubmitResult>> answers = ParallelSubmit.submitAll(parts).iterator();
        Map<Fold, SubmitResult> results = new LinkedHashMap<>();
        for (List<Fold> own : byPartition.values()) {
            List<SubmitResult> answer = answers.next();
            own.forEach(fold -> results.put(fold, answer.get(requireNonNull(lastIndexes.get(fold)))));
        }
        return results;
    }

    private static boolean isSafeToRetry(SubmitResult result) {
        return result.failure().orElse(null) instanceof StoreException failure
                && !failure.mayHaveApplied()
                && (failure.reason() == StoreException.Reason.UNAVAILABLE
                        || failure.reason() == StoreException.Reason.QUEUE_FULL);
    }
}
