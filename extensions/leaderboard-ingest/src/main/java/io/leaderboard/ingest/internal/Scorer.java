package io.leaderboard.ingest.internal;

import io.leaderboard.Aggregation;
import io.leaderboard.Submission;
import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.Drop;
import io.leaderboard.ingest.Points;
import io.leaderboard.ingest.Rule;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.value.Limits;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Applies an action's rules, its actor's weight and the rounding. */
public record Scorer(Boards boards, Function<String, BigDecimal> weightOfActor, RoundingMode rounding) {
    /**
     * A slot is part of a write's position in a log, so a replay under other rules must find the same one: the member and
     * the actor have their own, and the rest, whom only code can name, follow in the order of their names.
     */
    static final int SLOTS = 256;

    private static final String METADATA = "metadata";
    private static final int MEMBER_SLOT = 0;
    private static final int ACTOR_SLOT = 1;
    private static final int FIRST_OTHER_SLOT = 2;

    private static final Comparator<Recipient> BY_NAME = Comparator.comparing(Recipient::member)
            .thenComparing(recipient -> recipient.target().nameOfWrite(0));

    private record Recipient(Boards.Target target, String member) {}

    /** Another instance may have switched metadata on, and the actions' metadata would be left out. */
    void learnOfMetadata(List<ActionProgress> inProgress) {
        if (inProgress.stream().anyMatch(each -> each.action().attributes().containsKey(METADATA))) {
            Futures.await(Futures.forAll(
                    boards.all(),
                    board -> board.definition().metadata()
                            ? Futures.done()
                            : board.known().confirmAlive()));
        }
    }

    void score(ActionProgress progress) {
        Action action = progress.action();
        Map<Recipient, BigDecimal> totals = totals(progress);
        Limits.checkRange("the number of an action's points", totals.size(), 0, SLOTS - FIRST_OTHER_SLOT);
        BigDecimal weight = Numbers.check("a risk weight", weightOfActor.apply(action.actor()));
        if (weight.signum() < 0) {
            throw new IllegalArgumentException("a risk weight must be 0 or more, but is " + weight);
        }
        List<ActionProgress.Scored> scores = new ArrayList<>(totals.size());
        String only = action.attributes().get(Dropped.ONLY);
        progress.hasSeveralWrites = only == null && totals.size() > 1;
        boolean found = only == null;
        List<Recipient> others = others(totals.keySet(), action);
        for (Map.Entry<Recipient, BigDecimal> entry : totals.entrySet()) {
            Recipient recipient = entry.getKey();
            BigDecimal total = entry.getValue();
            int slot = recipient.member().equals(action.member())
                    ? MEMBER_SLOT
                    : recipient.member().equals(action.actor())
                            ? ACTOR_SLOT
                            : FIRST_OTHER_SLOT + Collections.binarySearch(others, recipient, BY_NAME);
            if (only != null && !only.equals(recipient.target().nameOfWrite(slot))) {
                continue;
            }
            found = true;
            var board = boards.settings(recipient.target().board()).definition();
            BigDecimal value = total.multiply(weight).setScale(board.decimals(), rounding);
            if (value.signum() == 0 && board.aggregation() == Aggregation.SUM) {
                progress.drop(
                        recipient.target(),
                        slot,
                        Drop.Reason.NO_POINTS,
                        total.toPlainString() + " × weight " + weight.toPlainString() + " is 0 on " + recipient.target()
                                + ", which keeps " + board.decimals() + " decimal(s)");
            } else {
                Submission submission = Submission.of(recipient.member(), value);
                if (board.metadata()) {
                    submission = submission.metadata(action.attribute(METADATA).orElse(""));
                }
                submission = action.time().map(submission::at).orElse(submission);
                scores.add(new ActionProgress.Scored(
                        recipient.target(),
                        slot,
                        action.id().map(submission::id).orElse(submission)));
            }
        }
        if (!found) {
            throw new IllegalArgumentException("the action is limited to the write "
                    + Limits.quote(String.valueOf(only)) + ", which the rules do not give");
        }
        progress.scores = scores;
    }

    private static List<Recipient> others(Set<Recipient> all, Action action) {
        List<Recipient> others = new ArrayList<>(0);
        for (Recipient recipient : all) {
            if (!recipient.member().equals(action.member())
                    && !recipient.member().equals(action.actor())) {
                others.add(recipient);
            }
        }
        others.sort(BY_NAME);
        return others;
    }

    /** One sum for each member and board, since a second write with the same id would be taken for a repeat. */
    private static Map<Recipient, BigDecimal> totals(ActionProgress progress) {
        Map<Recipient, BigDecimal> totals = new LinkedHashMap<>(4);
        for (Rule rule : progress.rules) {
            for (Points points : rule.score(progress.action())) {
                Boards.Target target =
                        new Boards.Target(points.board(), points.partition().orElse(null));
                totals.merge(
                        new Recipient(
                                target, points.member().orElse(progress.action().member())),
                        points.value(),
                        BigDecimal::add);
            }
        }
        return totals;
    }
}
