package io.leaderboard.acceptance.model;

import io.leaderboard.Outcome;
import io.leaderboard.Rejection;
import io.leaderboard.Submission;
import io.leaderboard.acceptance.model.ModelPeriod.Change;
import io.leaderboard.acceptance.model.ModelPeriod.PeriodKey;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The model of a board's own periods, or of one partition's. */
final class ModelPartition {
    /**
     * What a write should answer.
     *
     * @param refusals each reason that holds, since the manual does not say which one is given
     */
    record Expected(Set<Enum<?>> refusals, Optional<Change> change) {}

    final Map<PeriodKey, ModelPeriod> periods = new LinkedHashMap<>();
    final Set<String> banned = new HashSet<>();
    final Map<String, Journal> journals = new TreeMap<>();
    Instant lastWrite = Instant.MIN;
    private final Model model;
    private final Settings settings;
    private final Map<Timetable, Instant> closedThrough = new EnumMap<>(Timetable.class);
    private final Map<List<Object>, Integer> attempts = new HashMap<>();
    private final Set<List<String>> events = new HashSet<>();
    private Optional<Instant> frozenAt = Optional.empty();

    ModelPartition(Model model) {
        this.model = model;
        settings = model.settings;
    }

    Expected submit(Submission submission) {
        Instant now = model.now();
        Instant given = submission.time().orElse(now);
        Optional<Timetable> limited = settings.attempts().map(Settings.Attempts::reset);
        boolean isEarly = limited.filter(reset -> given.isAfter(now)
                        && (reset.spanAt(now).isEmpty() || !reset.spanAt(given).equals(reset.spanAt(now))))
                .isPresent();
        Instant counted = isEarly ? now : given;
        List<PeriodKey> keys = keysAt(counted);
        Set<Enum<?>> refusals = refusals(submission, keys);
        Optional<List<String>> event = submission.id().map(id -> List.of(submission.member(), id));
        if (event.filter(events::contains).isPresent()) {
            refusals.retainAll(Set.of(Rejection.TIME_IN_FUTURE, Rejection.OUTSIDE_PERIODS));
            refusals.add(Outcome.DUPLICATE);
        }
        Optional<Timetable.Span> round = limited.flatMap(reset -> reset.spanAt(counted));
        if (limited.isPresent() && round.isEmpty()) {
            refusals.add(Rejection.OUTSIDE_PERIODS);
        } else if (round.isPresent() && !refusals.contains(Outcome.DUPLICATE)) {
            if (round.get().isOverFor(settings.graceOfAttempts(), now)) {
                refusals.add(Rejection.PERIOD_CLOSED);
            } else if (attemptsLeft(submission.member(), round.get()) == 0) {
                refusals.add(Rejection.NO_ATTEMPTS_LEFT);
            }
        }
        if (!refusals.isEmpty()) {
            return new Expected(refusals, Optional.empty());
        }
        event.filter(any -> !settings.forgetsIds()).ifPresent(events::add);
        round.ifPresent(span -> attempts.merge(List.of(submission.member(), span), 1, Integer::sum));
        Standing standing = standing(submission);
        return write(
                keys,
                standing,
                period -> period.submit(standing, counted),
                submission.id(),
                () -> round.ifPresent(span -> attempts.merge(List.of(submission.member(), span), -1, Integer::sum)));
    }

    /** Corrects every view, or one view's period of a time. */
    Expected set(Submission submission, Optional<Timetable> only, Instant within) {
        List<PeriodKey> keys = keysAt(within).stream()
                .filter(key -> only.isEmpty()
                        || key.view() == only.get()
                        || (only.get() == settings.resets().get(0) && isTotal(key)))
                .toList();
        Set<Enum<?>> refusals = refusals(submission, keys);
        Standing standing = standing(submission);
        return refusals.isEmpty()
                ? write(
                        keys,
                        standing,
                        period -> period.set(standing, submission.time().isPresent()),
                        Optional.empty(),
                        () -> {})
                : new Expected(refusals, Optional.empty());
    }

    boolean remove(String member) {
        List<PeriodKey> keys = keysAt(model.now());
        List<ModelPeriod> totals = keys.stream()
                .filter(this::isTotal)
                .map(this::period)
                .filter(total -> total.of(member).isPresent())
                .toList();
        Optional<Standing> part = totals.isEmpty() || isClosed(keys.get(0))
                ? Optional.empty()
                : period(keys.get(0)).of(member);
        if (part.isPresent() && totals.stream().anyMatch(total -> isClosed(total.key))) {
            return false;
        }
        boolean movesTotals = part.isPresent();
        List<ModelPeriod> open = keys.stream()
                .filter(key -> !isClosed(key) && (movesTotals || !isTotal(key)))
                .map(this::period)
                .toList();
        boolean wasRanked = open.stream().anyMatch(period -> period.of(member).isPresent());
        if (wasRanked) {
            remove(member, open);
            journal(member).add(Optional.empty(), model.now(), open, periods -> remove(member, periods), () -> {});
        }
        return wasRanked;
    }

    private void remove(String member, List<ModelPeriod> periods) {
        Optional<Standing> part = periods.get(0).of(member);
        for (ModelPeriod period : periods) {
            if (!isTotal(period.key)) {
                period.remove(member);
            } else if (part.isPresent()) {
                period.subtract(part.get());
                period.of(member).filter(Standing::isZero).ifPresent(zero -> period.remove(member));
            }
        }
    }

    /** The id stays counted for as long as the log is kept. */
    void revoke(String member, String id) {
        events.add(List.of(member, id));
        journal(member).revoke(id, model.now()).forEach((period, row) -> {
            if (!isClosed(period.key)) {
                period.replace(member, row, model.suspended.contains(member));
                period.trim(model.shards());
            }
        });
        lastWrite = model.now();
    }

    /** Puts these submissions in place of a period's ranking. The hidden scores of suspended members go with the old one. */
    void replace(PeriodKey key, List<Submission> submissions) {
        ModelPeriod built = new ModelPeriod(settings, key, (any, anyone) -> {});
        submissions.stream()
                .filter(each -> !isBanned(each.member()) && !model.suspended.contains(each.member()))
                .forEach(each -> built.submit(standing(each), model.now()));
        ModelPeriod period = period(key);
        Set<String> members = new HashSet<>(journals.keySet());
        submissions.forEach(each -> members.add(each.member()));
        for (String member : members) {
            journal(member).forgetIdsIn(period);
            period.forget(member);
            Consumer<List<ModelPeriod>> put = own -> own.get(0).replace(member, built.of(member), false);
            put.accept(List.of(period));
            journal(member).add(Optional.empty(), model.now(), List.of(period), put, () -> {});
        }
        period.wasWritten |= built.wasWritten;
        period.trim(model.shards());
        lastWrite = model.now();
    }

    /** Returns an empty partition with what the archives keep of this one. */
    ModelPartition dropped() {
        ModelPartition next = new ModelPartition(model);
        periods.forEach((key, period) -> {
            if (settings.tiers() > 0 && key.span().isOverFor(settings.grace(), model.now())) {
                period.moveToArchive();
                next.periods.put(key, period);
            }
        });
        return next;
    }

    void close(PeriodKey key) {
        closedThrough.put(key.view(), key.span().start());
        period(key).isAskedFor = true;
        frozenAt = Optional.of(model.now());
    }

    boolean isClosed(PeriodKey key) {
        return key.span().isOverFor(settings.grace(), model.now()) || isClosedByHand(key);
    }

    boolean isClosedByHand(PeriodKey key) {
        return isBelow(closedThrough, key);
    }

    boolean hasClosedByHand() {
        return !closedThrough.isEmpty();
    }

    /** Returns a test that later closings do not change. */
    Predicate<PeriodKey> closedByHandSoFar() {
        Map<Timetable, Instant> floors = Map.copyOf(closedThrough);
        return key -> isBelow(floors, key);
    }

    private static boolean isBelow(Map<Timetable, Instant> floors, PeriodKey key) {
        Instant floor = floors.get(key.view());
        return floor != null && !key.span().start().isAfter(floor);
    }

    /** Returns the ranking that the result of a submission without a time describes. */
    List<Standing> presentStandings() {
        return keysAt(model.now()).stream()
                .findFirst()
                .map(periods::get)
                .map(ModelPeriod::standings)
                .orElse(List.of());
    }

    Stream<ModelPeriod> open() {
        return periods.values().stream().filter(period -> !isClosed(period.key));
    }

    boolean isBanned(String member) {
        return banned.contains(member)
                || model.partition(Settings.NO_PARTITION).banned.contains(member);
    }

    int attemptsLeft(String member, Timetable.Span span) {
        return Math.max(0, settings.attempts().orElseThrow().limit() - attempts.getOrDefault(List.of(member, span), 0));
    }

    void forgetAttempts(String member) {
        attempts.keySet().removeIf(holder -> holder.contains(member));
    }

    /** Returns the time whose decayed scores are shown. */
    Instant scoredAt() {
        return frozenAt.orElse(model.now());
    }

    /** Takes in what was written after a loss. */
    void combine(ModelPartition later) {
        events.addAll(later.events);
        later.journals.keySet().forEach(member -> journal(member).isCombined = true);
        later.attempts.forEach((holder, used) -> attempts.merge(holder, used, Integer::sum));
        Map<PeriodKey, List<Standing>> losers = new HashMap<>();
        later.periods.forEach((key, period) -> losers.put(key, period(key).combine(period)));
        losers.forEach((key, rows) -> {
            if (key.view() == settings.resets().get(0)) {
                for (Timetable total : settings.totals()) {
                    total.spanAt(key.span().start())
                            .ifPresent(span -> rows.forEach(period(new PeriodKey(total, span))::discount));
                }
            }
        });
    }

    ModelPeriod period(PeriodKey key) {
        return periods.computeIfAbsent(key, own -> new ModelPeriod(settings, own, this::noteLoss));
    }

    private void noteLoss(ModelPeriod period, String member) {
        journal(member)
                .add(
                        Optional.empty(),
                        model.now(),
                        List.of(period),
                        own -> own.get(0).forget(member),
                        () -> {});
    }

    private Journal journal(String member) {
        return journals.computeIfAbsent(member, own -> new Journal(settings, own));
    }

    private Expected write(
            List<PeriodKey> keys,
            Standing event,
            Function<ModelPeriod, Change> write,
            Optional<String> id,
            Runnable onRevoke) {
        List<ModelPeriod> written = keys.stream().map(this::period).toList();
        Change first = write(written, event, write);
        lastWrite = model.now();
        journal(event.member()).add(id, model.now(), written, periods -> write(periods, event, write), onRevoke);
        written.forEach(period -> period.trim(model.shards()));
        return new Expected(Set.of(), Optional.of(first));
    }

    private Change write(List<ModelPeriod> periods, Standing event, Function<ModelPeriod, Change> write) {
        List<Change> changes = new ArrayList<>();
        for (ModelPeriod period : periods) {
            if (isTotal(period.key)) {
                period.follow(changes.get(0), event);
            } else {
                changes.add(write.apply(period));
            }
        }
        return changes.get(0);
    }

    private Set<Enum<?>> refusals(Submission submission, List<PeriodKey> keys) {
        Map<Rejection, Boolean> holds = Map.of(
                Rejection.TIME_IN_FUTURE,
                submission.time().orElse(model.now()).isAfter(model.now().plus(settings.futureTolerance())),
                Rejection.OUTSIDE_PERIODS,
                keys.isEmpty(),
                Rejection.BANNED,
                isBanned(submission.member()),
                Rejection.SUSPENDED,
                model.suspended.contains(submission.member()),
                Rejection.PERIOD_CLOSED,
                keys.stream().anyMatch(this::isClosed));
        return holds.keySet().stream().filter(holds::get).collect(Collectors.toCollection(HashSet::new));
    }

    /** Returns the period of each view that keeps a ranking for the time. */
    private List<PeriodKey> keysAt(Instant time) {
        Instant now = model.now();
        List<PeriodKey> keys = settings.views().stream()
                .filter(view -> !view.rolls() || view.stepAt(time) >= view.oldestStep(now))
                .flatMap(view -> view.spanAt(time).map(span -> new PeriodKey(view, span)).stream())
                .filter(key -> settings.grace().isPresent() || !key.span().isOverFor(settings.retention(), now))
                .toList();
        boolean hasFirst =
                !keys.isEmpty() && keys.get(0).view() == settings.resets().get(0);
        return keys.stream().filter(key -> hasFirst || !isTotal(key)).toList();
    }

    private boolean isTotal(PeriodKey key) {
        return settings.totals().contains(key.view());
    }

    private Standing standing(Submission submission) {
        Instant given = submission.time().orElse(model.now());
        Instant time = settings.decays() && given.isAfter(model.now()) ? model.now() : given;
        return new Standing(
                submission.member(),
                submission.values().stream()
                        .map(value -> settings.decays()
                                ? value.multiply(BigDecimal.valueOf(Standing.growthUntil(time)))
                                : value.setScale(settings.shape().decimals()))
                        .toList(),
                time,
                false,
                submission.metadata().orElse(""),
                Map.of());
    }
}
