package io.leaderboard.internal.engine.write;

import io.leaderboard.Aggregation;
import io.leaderboard.Rejection;
import io.leaderboard.Submission;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.spi.Write;
import java.util.Collection;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Refuses the writes that a board's settings rule out, and asks the store if it may have newer ones. */
record SettingsCheck(Board board) {
    /** Returns why a write would destroy scores, if it would. Totals are no danger, because they move by the difference. */
    Optional<String> refusalOf(Write.Kind kind, Scope scope) {
        Definition definition = board.definition();
        return (kind == Write.Kind.SET || kind == Write.Kind.PUT)
                        && scope.equals(Scope.ALL_VIEWS)
                        && definition.aggregation() == Aggregation.SUM
                        && definition.firstTotal() > 1
                ? Optional.of("board '" + board.name() + "' has a sum for each of " + definition.resets()
                        + ", and one score would overwrite them all. Correct one at a time with period.set,"
                        + " which is set --view on the command line, or submit the difference")
                : Optional.empty();
    }

    boolean lacksMetadataFor(Submission submission) {
        return !board.definition().metadata() && submission.metadata().isPresent();
    }

    /** Fails if metadata cannot be kept. It asks the store first, because another instance may have switched it on. */
    CompletableFuture<Void> confirmMetadata(Collection<Submission> submissions) {
        return submissions.stream()
                .filter(this::lacksMetadataFor)
                .findFirst()
                .map(submission -> board.known().confirmAlive().thenRun(() -> checkMetadata(submission)))
                .orElseGet(Futures::done);
    }

    /** As {@link #confirmMetadata}, by the settings that the handle knows. */
    void checkMetadata(Submission submission) {
        if (lacksMetadataFor(submission)) {
            throw new IllegalArgumentException("the submission for '" + submission.member()
                    + "' has metadata, but board '" + board.name() + "' is built without keepMetadata");
        }
    }

    /** Such a write reaches no shard, which would otherwise tell the handle that a season has been made longer. */
    boolean isBetweenSeasons(Prepared item) {
        return item.rejection() == Rejection.OUTSIDE_PERIODS && board.state().hasSeasons();
    }

    /** Learns of seasons that are new or longer. If the store does not answer, the known ones hold. */
    CompletableFuture<?> learnSeasons() {
        return board.known()
                .confirmAlive()
                .thenCompose(ignored -> board.registration().seasons().reload())
                .handle((ignored, failure) -> true);
    }
}
