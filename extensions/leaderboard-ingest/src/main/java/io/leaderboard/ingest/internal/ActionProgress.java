package io.leaderboard.ingest.internal;

import io.leaderboard.Outcome;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.ActionResult;
import io.leaderboard.ingest.Drop;
import io.leaderboard.ingest.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** One action on its way through the pipeline, and then its result. */
final class ActionProgress implements ActionResult {
    /** Weighted and rounded points. The slot tells them from the action's other points on the same target. */
    record Scored(Boards.Target target, int slot, Submission submission) {}

    private final Action action;
    private final Supplier<String> delivery;
    private final List<Dropped> drops = new ArrayList<>();
    private final List<SubmitResult> writes = new ArrayList<>(1);
    private boolean failed;
    List<Rule> rules = List.of();
    List<Scored> scores = List.of();

    /** Whether the rules gave points to more than one member or target. */
    boolean hasSeveralWrites;

    /** The delivery stands in for a missing id in rate limits. */
    ActionProgress(Action action, Supplier<String> delivery) {
        this.action = action;
        this.delivery = delivery;
    }

    /** Returns what tells this action from the others of its member. */
    String identity() {
        return action.id().orElseGet(delivery);
    }

    /** Returns whether there is anything to score. */
    boolean goesOn() {
        return !rules.isEmpty();
    }

    boolean hasFailed() {
        return failed;
    }

    void stop(Drop.Reason reason, String detail) {
        rules = List.of();
        drops.add(new Dropped(Optional.of(action), reason, detail, ""));
    }

    /** Drops one of the action's writes. */
    void drop(Boards.Target target, int slot, Drop.Reason reason, String detail) {
        drops.add(new Dropped(Optional.of(action), reason, detail, hasSeveralWrites ? target.nameOfWrite(slot) : ""));
    }

    List<Dropped> dropped() {
        return drops;
    }

    void wrote(Scored score, SubmitResult result) {
        Boards.Target target = score.target();
        writes.add(result);
        failed |= result.outcome() == Outcome.FAILED;
        if (result.outcome() == Outcome.DUPLICATE) {
            drop(target, score.slot(), Drop.Reason.DUPLICATE, target + " has counted the id already");
        } else if (result.outcome() == Outcome.REJECTED) {
            drop(target, score.slot(), Drop.Reason.REJECTED, result.rejection().orElseThrow() + " on " + target);
        }
    }

    @Override
    public Action action() {
        return action;
    }

    @Override
    public List<SubmitResult> writes() {
        return Collections.unmodifiableList(writes);
    }

    @Override
    public List<Drop> drops() {
        return Collections.unmodifiableList(drops);
    }

    @Override
    public String toString() {
        return action + ": " + writes
                + (drops.isEmpty()
                        ? ""
                        : ", dropped " + drops.stream().map(Drop::reason).toList());
    }
}
