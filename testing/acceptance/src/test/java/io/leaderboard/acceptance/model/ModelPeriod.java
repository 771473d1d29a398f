package io.leaderboard.acceptance.model;

import io.leaderboard.Aggregation;
import io.leaderboard.ShardRouter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The model of one period's ranking. */
final class ModelPeriod {
    /** Names a period within a board or partition. */
    record PeriodKey(Timetable view, Timetable.Span span) {}

    /** What a write did. */
    record Change(Optional<Standing> before, Standing after) {
        boolean moved() {
            return before.filter(after::hasPlaceOf).isEmpty();
        }

        boolean applied() {
            return moved() || !before.orElseThrow().metadata().equals(after.metadata());
        }
    }

    final PeriodKey key;
    boolean wasWritten;
    boolean isSettled;
    /** Whether it was closed by hand, so that the handler gets it even if it is older than the handler. */
    boolean isAskedFor;

    boolean isOnlyInArchive;

    private final Settings settings;
    private final BiConsumer<ModelPeriod, String> onLoss;
    private final Map<String, Standing> ranked = new HashMap<>();
    private final Map<String, Standing> suspended = new HashMap<>();

    /** @param onLoss is told when a member loses its score without a write */
    ModelPeriod(Settings settings, PeriodKey key, BiConsumer<ModelPeriod, String> onLoss) {
        this.onLoss = onLoss;
        this.settings = settings;
        this.key = key;
    }

    /** Returns the ranking, best first. */
    List<Standing> standings() {
        int cap = settings.shape().keepBest();
        return ranked.values().stream()
                .sorted(Standing.order(settings))
                .limit(cap == 0 ? Long.MAX_VALUE : cap)
                .toList();
    }

    Optional<Standing> of(String member) {
        return Optional.ofNullable(ranked.get(member));
    }

    /** @param counted the time that chooses a window's step */
    Change submit(Standing event, Instant counted) {
        Optional<Standing> old = of(event.member());
        if (settings.aggregates(Aggregation.SUM)) {
            // PACKED does not remember that a sum has seen only zeros.
            Standing addend = inStep(old.isEmpty() && settings.isPacked() ? event : event.markedIfZero(), counted);
            return store(old.map(sum -> sum.plus(addend)).orElse(addend), event, false);
        }
        if (settings.aggregates(Aggregation.LATEST)) {
            return store(old.filter(own -> own.score().equals(event.score())).orElse(event), event, false);
        }
        Standing best = old.filter(own -> Standing.order(settings).compare(own, event) <= 0)
                .orElse(event);
        return store(best, best, true);
    }

    Change set(Standing event, boolean hasTime) {
        Optional<Standing> old = of(event.member());
        Standing next =
                old.filter(own -> !hasTime && own.score().equals(event.score())).orElse(inStep(event, event.time()));
        return store(
                next,
                event,
                settings.aggregates(Aggregation.BEST)
                        && old.filter(next::hasPlaceOf).isEmpty());
    }

    /** Moves a total as the first view has moved. */
    void follow(Change change, Standing event) {
        Standing difference = change.after.minus(change.before, event.time());
        Optional<Standing> old = of(event.member());
        if (change.moved()) {
            store(
                    old.map(total -> total.plus(difference)).orElse(difference),
                    event,
                    settings.aggregates(Aggregation.BEST));
        } else if (change.applied()) {
            old.ifPresent(total -> store(total, event, false));
        }
    }

    /** Takes a score of the first view off a total, and leaves the tie time. */
    void subtract(Standing part) {
        ranked.computeIfPresent(
                part.member(), (member, total) -> total.plus(part.negated().at(total.time())));
    }

    boolean remove(String member) {
        return ranked.remove(member) != null;
    }

    void forget(String member) {
        ranked.remove(member);
        suspended.remove(member);
        onLoss.accept(this, member);
    }

    void replace(String member, Optional<Standing> row, boolean isSuspended) {
        (isSuspended ? suspended : ranked).compute(member, (same, old) -> row.orElse(null));
    }

    void suspend(String member) {
        Optional.ofNullable(ranked.remove(member)).ifPresent(row -> suspended.put(member, row));
    }

    void reinstate(String member, boolean isOpen) {
        Optional.ofNullable(suspended.remove(member)).filter(row -> isOpen).ifPresent(row -> ranked.put(member, row));
    }

    void roll(Instant now) {
        for (Map<String, Standing> rows :
                key.view.rolls() ? List.of(ranked, suspended) : List.<Map<String, Standing>>of()) {
            for (String member : List.copyOf(rows.keySet())) {
                rows.compute(member, (same, row) -> {
                    Map<Long, Standing> steps = new HashMap<>(row.steps());
                    steps.keySet().removeIf(step -> step < key.view.oldestStep(now));
                    return Standing.ofSteps(steps, row.metadata()).orElse(null);
                });
            }
        }
    }

    /** Forgets what each shard has beyond the size cap. With one shard, that is all that readers do not see. */
    void trim(int shards) {
        Map<Integer, Integer> counts = new HashMap<>();
        if (settings.shape().keepBest() > 0) {
            for (Standing row :
                    ranked.values().stream().sorted(Standing.order(settings)).toList()) {
                if (counts.merge(ShardRouter.of(shards).shardOf(row.member()), 1, Integer::sum)
                        > settings.shape().keepBest()) {
                    forget(row.member());
                }
            }
        }
    }

    /** An archive has only what readers see. */
    void moveToArchive() {
        trim(1);
        isOnlyInArchive = true;
    }

    void keepOnlyBest(int members) {
        standings().stream().skip(members).forEach(row -> forget(row.member()));
    }

    /** Takes in what was written after a loss, and returns the scores that lost against another. */
    List<Standing> combine(ModelPeriod later) {
        List<Standing> losers = new ArrayList<>();
        wasWritten |= later.wasWritten;
        later.ranked.forEach((member, row) -> ranked.merge(member, row, (old, own) -> combine(old, own, losers)));
        later.suspended.forEach((member, row) -> suspended.merge(member, row, (old, own) -> combine(old, own, losers)));
        return losers;
    }

    /** Takes a score that lost in {@link #combine} off a total. */
    void discount(Standing loser) {
        // A total that closed before a suspension shows its old row, and hides only what was written after the loss.
        (suspended.containsKey(loser.member()) ? suspended : ranked)
                .computeIfPresent(
                        loser.member(),
                        (member, total) -> total.plus(loser.negated().at(total.time())));
    }

    private Standing combine(Standing old, Standing later, List<Standing> losers) {
        String text = later.metadata().isEmpty() ? old.metadata() : later.metadata();
        if (settings.aggregates(Aggregation.SUM) || settings.totals().contains(key.view)) {
            return old.plus(later).with(text);
        }
        boolean isBest = settings.aggregates(Aggregation.BEST);
        boolean oldHolds = isBest && Standing.order(settings).compare(old, later) < 0;
        losers.add(oldHolds ? later : old);
        return oldHolds ? old : isBest ? later : later.with(text);
    }

    private Standing inStep(Standing event, Instant counted) {
        return key.view.rolls()
                ? Standing.ofSteps(Map.of(key.view.stepAt(counted), event), "").orElseThrow()
                : event;
    }

    /** @param replacesText whether a write without metadata takes the old one away */
    private Change store(Standing next, Standing event, boolean replacesText) {
        Optional<Standing> old = of(next.member());
        Standing stored = next.with(
                replacesText || !event.metadata().isEmpty()
                        ? event.metadata()
                        : old.map(Standing::metadata).orElse(""));
        ranked.put(next.member(), stored);
        wasWritten = true;
        return new Change(old, stored);
    }
}
