package io.leaderboard.ingest.internal;

import static java.util.Objects.requireNonNull;

import io.leaderboard.LeaderboardException;
import io.leaderboard.SubmitResult;
import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.ActionFilter;
import io.leaderboard.ingest.ActionResult;
import io.leaderboard.ingest.Drop;
import io.leaderboard.ingest.Pipeline;
import io.leaderboard.ingest.Rule;
import io.leaderboard.internal.value.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The pipeline. */
public record Engine(
        Boards boards,
        List<ActionFilter> filters,
        List<Limiter> limiters,
        LiveRules rules,
        Scorer scorer,
        Reporter reporter)
        implements Pipeline {
    private record Item(ActionProgress passage, ActionProgress.Scored score) {}

    public static Engine behind(Pipeline pipeline) {
        if (requireNonNull(pipeline, "pipeline") instanceof Engine engine) {
            return engine;
        }
        throw new IllegalArgumentException("the pipeline must come from Pipeline.builder, but is a "
                + pipeline.getClass().getName());
    }

    @Override
    public List<ActionResult> submitAll(Collection<Action> actions) {
        List<ActionProgress> inProgress = actions.stream()
                .map(action -> new ActionProgress(requireNonNull(action, "action"), Names::randomToken))
                .toList();
        score(inProgress);
        write(inProgress);
        inProgress.forEach(passage -> passage.drops().forEach(reporter::report));
        return List.copyOf(inProgress);
    }

    @Override
    public void close() {
        rules.close();
    }

    @Override
    public String toString() {
        return "Pipeline" + boards.names();
    }

    /** Does everything short of writing. */
    void score(List<ActionProgress> inProgress) {
        RuleBook book = rules.current();
        scorer.learnOfMetadata(inProgress);
        inProgress.forEach(passage -> guarded(passage, () -> admit(passage, book)));
        limiters.forEach(limiter -> limiter.check(inProgress));
        for (ActionProgress passage : inProgress) {
            if (passage.goesOn()) {
                guarded(passage, () -> {
                    book.checkPartitions(passage.action());
                    scorer.score(passage);
                });
            }
        }
    }

    private void admit(ActionProgress passage, RuleBook book) {
        for (ActionFilter filter : filters) {
            Optional<String> objection = filter.objection(passage.action());
            if (objection.isPresent()) {
                passage.stop(Drop.Reason.FILTERED, objection.get());
                return;
            }
        }
        List<Rule> found = book.byType().get(passage.action().type());
        if (found == null) {
            passage.stop(
                    Drop.Reason.UNKNOWN_TYPE,
                    "no rule names the type '" + passage.action().type() + "'");
        } else {
            passage.rules = found;
        }
    }

    private static void guarded(ActionProgress passage, Runnable usersCode) {
        try {
            usersCode.run();
        } catch (LeaderboardException tryLater) {
            throw tryLater;
        } catch (RuntimeException e) {
            passage.stop(
                    Drop.Reason.SCORING_FAILED,
                    e instanceof IllegalArgumentException ? String.valueOf(e.getMessage()) : e.toString());
        }
    }

    private void write(List<ActionProgress> inProgress) {
        Map<Boards.Target, List<Item>> byTarget = new LinkedHashMap<>();
        for (ActionProgress passage : inProgress) {
            passage.scores.forEach(score -> byTarget.computeIfAbsent(score.target(), ignored -> new ArrayList<>())
                    .add(new Item(passage, score)));
        }
        Iterator<List<SubmitResult>> answers = ParallelSubmit.submitAll(byTarget.entrySet().stream()
                        .map(entry -> new ParallelSubmit.Part(
                                boards.open(entry.getKey()),
                                entry.getValue().stream()
                                        .map(item -> item.score().submission())
                                        .toList()))
                        .toList())
                .iterator();
        byTarget.values().forEach(items -> {
            Iterator<SubmitResult> results = answers.next().iterator();
            items.forEach(item -> item.passage().wrote(item.score(), results.next()));
        });
    }
}
