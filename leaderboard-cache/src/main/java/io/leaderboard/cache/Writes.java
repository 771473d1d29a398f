package io.leaderboard.cache;

import io.leaderboard.LeaderboardException;
import io.leaderboard.Submission;
import io.leaderboard.internal.Futures;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Passes a board's writes on, and notes in {@link Changes} what they outdate before their callers hear of them. */
record Writes(Changes changes, int topic, int topicOfDeletion) {
    /** Told how a write ended: with null if it succeeded. */
    interface Effect {
        void note(@Nullable Throwable failure);
    }

    static Writes to(CachedAnswers answers) {
        Origin origin = answers.subject().origin();
        boolean partition = origin.handle().scope().partition().isPresent();
        return new Writes(
                answers.parts().changes(), origin.scopeTopic(), partition ? origin.scopeTopic() : origin.boardTopic());
    }

    Effect of(Submission submission) {
        return failure -> changes.write(topic, submission.member());
    }

    Effect of(List<Submission> submissions) {
        return failure -> submissions.forEach(submission -> changes.write(topic, submission.member()));
    }

    Effect revision() {
        return failure -> changes.doubt(topic);
    }

    Effect removal() {
        return removalFrom(topic);
    }

    Effect deletion() {
        return removalFrom(topicOfDeletion);
    }

    /** A removal that fails during an outage must not take the last snapshot with it. */
    private Effect removalFrom(int affected) {
        return failure -> {
            if (failure == null) {
                changes.remove(affected);
            } else {
                changes.doubt(affected);
            }
        };
    }

    static <T> T run(Supplier<T> write, Effect effect) {
        T result;
        try {
            result = write.get();
        } catch (LeaderboardException e) {
            effect.note(e);
            throw e;
        }
        effect.note(null);
        return result;
    }

    static void run(Runnable write, Effect effect) {
        run(
                () -> {
                    write.run();
                    return true;
                },
                effect);
    }

    /** The stage is a new one, so that cancelling it does not keep the effect from being noted. */
    static <T> CompletionStage<T> after(CompletionStage<T> write, Effect effect) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Futures.onEnd(write, (value, failure) -> {
            effect.note(failure);
            if (failure == null) {
                result.complete(value);
            } else {
                result.completeExceptionally(failure);
            }
        });
        return result;
    }
}
