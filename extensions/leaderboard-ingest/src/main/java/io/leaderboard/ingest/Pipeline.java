package io.leaderboard.ingest;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * Takes actions through filters, rate limits, rules and a risk weight to boards. Thread-safe.
 *
 * <pre>{@code
 * Pipeline pipeline = Pipeline.builder(hot).rules("hot = LIKE * 2 + FAVOURITE * 3").build();
 * pipeline.submit(Action.of("LIKE", "post-7").id("like-1").actor("ann"));
 * }</pre>
 *
 * <p>If a filter, a rule or the weight throws a {@link LeaderboardException}, the call fails with it before anything is
 * written, to be tried again. Anything else that they throw drops the action.
 */
public interface Pipeline extends AutoCloseable {
    /** Starts a pipeline to boards of one store, each with one column. Rules know them by their names. */
    static PipelineBuilder builder(Leaderboard... boards) {
        return new PipelineBuilder(List.of(boards));
    }

    /**
     * Scores an action, and returns once that is stored.
     *
     * @throws LeaderboardException if the store failed; with an id, the action is safe to send again
     */
    default ActionResult submit(Action action) {
        ActionResult result = submitAll(List.of(action)).get(0);
        Optional<LeaderboardException> failure = result.failure();
        if (failure.isPresent()) {
            throw failure.get();
        }
        return result;
    }

    /**
     * Scores actions in batches. A write's failure is in its {@link ActionResult}, not thrown, so check the results.
     *
     * @return one result for each action, in the same order
     * @throws LeaderboardException if a rate limit could not be checked; nothing has been scored
     */
    List<ActionResult> submitAll(Collection<Action> actions);

    /** Stops watching the rule file, whose last rules stay in force. */
    @Override
    void close();
}
