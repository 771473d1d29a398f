package io.leaderboard.spring;

import io.leaderboard.LeaderboardListener;
import io.leaderboard.Progress;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.calls.Listeners;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;

/** The application's listener beans as one. */
record AllListeners(List<LeaderboardListener> all) implements LeaderboardListener {
    static Optional<LeaderboardListener> of(ObjectProvider<LeaderboardListener> beans) {
        List<LeaderboardListener> all = beans.orderedStream().toList();
        return all.size() > 1
                ? Optional.of(new AllListeners(all))
                : all.stream().findAny();
    }

    @Override
    public void onCall(String board, String operation, Duration took, @Nullable Throwable failure) {
        all.forEach(each -> Listeners.tell(() -> each.onCall(board, operation, took, failure)));
    }

    @Override
    public void onWrite(String board, SubmitResult result) {
        all.forEach(each -> Listeners.tell(() -> each.onWrite(board, result)));
    }

    @Override
    public void onArchiving(String board, String partition, String period, Progress progress) {
        all.forEach(each -> Listeners.tell(() -> each.onArchiving(board, partition, period, progress)));
    }

    @Override
    public void onDataLoss(String board, String partition) {
        all.forEach(each -> Listeners.tell(() -> each.onDataLoss(board, partition)));
    }

    @Override
    public void onBatch(String board, int writes, int pending, Duration took) {
        all.forEach(each -> Listeners.tell(() -> each.onBatch(board, writes, pending, took)));
    }

    @Override
    public void onUnprotected(List<String> primaries) {
        all.forEach(each -> Listeners.tell(() -> each.onUnprotected(primaries)));
    }
}
