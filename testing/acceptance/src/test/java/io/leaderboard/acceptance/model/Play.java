package io.leaderboard.acceptance.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Aggregation;
import io.leaderboard.Leaderboard;
import io.leaderboard.RankedResult;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.ActionResult;
import io.leaderboard.ingest.Drop;
import io.leaderboard.ingest.Pipeline;
import io.leaderboard.ingest.Points;
import io.leaderboard.ingest.WriteBehind;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Makes random writes by every route, to a deployment and its model. */
final class Play {
    /** So many members make most of the writes. */
    static final int REGULARS = 7;

    private final Deployment real;
    private final Model model;
    private final Settings settings;
    private final List<String> members;
    private final Checks checks;
    private final Dice dice;
    private final Consumer<String> log;
    private final List<Submission> withIds = new ArrayList<>();
    private final boolean backdates;

    /** @param backdates whether submissions may have times in the past */
    Play(Checks checks, Consumer<String> log, boolean backdates) {
        this.checks = checks;
        this.log = log;
        this.backdates = backdates;
        real = checks.real();
        model = checks.model();
        settings = model.settings;
        members = checks.members();
        dice = checks.dice();
    }

    String anyMember() {
        return dice.anyOf(members.subList(0, Math.min(REGULARS, members.size())));
    }

    String anyPartition() {
        return dice.anyOf(settings.partitions());
    }

    void advance(Duration by) {
        real.clock.advance(by);
        model.advanceTo(real.clock.instant());
        if (settings.decays()) {
            real.allowCacheToLag();
        }
    }

    void submit() {
        String partition = anyPartition();
        boolean throughCache = dice.oneIn(2);
        Leaderboard board = real.board(partition, throughCache);
        String where = " in '" + partition + (throughCache ? "' through the cache" : "'");
        // When a capped board trims within a batch is not promised.
        boolean isCapped = settings.shape().keepBest() > 0;
        real.allowCacheToLag();
        for (int round = isCapped ? 4 : 1; round > 0; round--) {
            List<Submission> batch = batchOf(isCapped ? 1 : dice.between(1, 10));
            switch (dice.between(0, settings.shape().order().size() == 1 ? 4 : 3)) {
                case 0 -> {
                    advance(settings.tick());
                    Submission untimed = fresh(anyMember());
                    log.accept("submit " + untimed + where + " at " + model.now());
                    if (dice.oneIn(2)) {
                        check(partition, untimed, board.submit(untimed), false);
                    } else {
                        submitAndRank(board, partition, untimed);
                    }
                }
                case 1 -> {
                    log.accept("submit each of " + batch + where);
                    batch.forEach(each -> check(partition, each, board.submit(each), false));
                }
                case 2 -> {
                    log.accept("submitAll " + batch + where);
                    Iterator<SubmitResult> results = board.submitAll(batch).iterator();
                    batch.forEach(each -> check(partition, each, results.next(), false));
                }
                case 3 -> {
                    log.accept("write behind " + batch + where);
                    writeBehind(real.board(Settings.NO_PARTITION, throughCache), partition, batch);
                }
                default -> {
                    log.accept("pipeline " + batch + where);
                    pipeline(real.board(Settings.NO_PARTITION, throughCache), partition, batch);
                }
            }
        }
    }

    /** Writes for every member, so that an exact top gets its edges. */
    void crowd() {
        List<Submission> batch =
                members.stream().map(member -> fresh(member).at(model.now())).toList();
        log.accept("submitAll " + batch);
        real.allowCacheToLag();
        Iterator<SubmitResult> results = real.board().submitAll(batch).iterator();
        batch.forEach(each -> check(Settings.NO_PARTITION, each, results.next(), false));
    }

    void correct() {
        String partition = anyPartition();
        boolean throughCache = dice.oneIn(2);
        Leaderboard board = real.board(partition, throughCache);
        Instant time = model.now().minus(Duration.ofHours(backdates && dice.oneIn(3) ? dice.between(1, 30) : 0));
        Submission correction =
                withMetadata(Submission.of(anyMember(), values())).at(time);
        boolean maySetAll = settings.resets().size() == 1 || !settings.aggregates(Aggregation.SUM);
        Optional<Timetable> view =
                maySetAll && dice.oneIn(2) ? Optional.empty() : Optional.of(dice.anyOf(settings.resets()));
        log.accept("set " + correction + " in " + view + " of '" + partition + "', through the cache: " + throughCache);
        if (!throughCache || view.isEmpty()) {
            real.allowCacheToLag();
        }
        SubmitResult result = view.map(own -> board.view(own.reset()))
                .map(own -> view.get().rolls() ? own.currentPeriod() : own.periodAt(time))
                .map(period -> period.set(correction))
                .orElseGet(() -> board.set(correction));
        checks.result(correction, result, model.partition(partition).set(correction, view, time), false);
    }

    /** Replaces the present ranking, if the board allows that. */
    void replace(String partition) {
        Timetable view = settings.resets().get(0);
        ModelPartition own = model.partition(partition);
        Optional<ModelPeriod.PeriodKey> present = view.spanAt(model.now())
                .map(span -> new ModelPeriod.PeriodKey(view, span))
                .filter(key -> settings.views().size() == 1 && !view.rolls() && !own.isClosed(key));
        if (present.isPresent()) {
            // When a capped board trims within a batch is not promised, so there each member comes once.
            List<Submission> ranking = Stream.concat(
                            members.stream().filter(any -> dice.oneIn(2)),
                            Stream.generate(this::anyMember)
                                    .limit(settings.shape().keepBest() > 0 ? 0 : 3))
                    .map(member -> withMetadata(Submission.of(member, values()))
                            .at(model.now().minus(settings.tick().multipliedBy(dice.between(0, 3)))))
                    .toList();
            log.accept("replace '" + partition + "' with " + ranking);
            real.board(partition, true).replaceWith(ranking.stream());
            own.replace(present.get(), ranking);
        }
    }

    private void submitAndRank(Leaderboard board, String partition, Submission submission) {
        List<Standing> before = model.partition(partition).presentStandings();
        RankedResult ranked = board.submitAndRank(submission);
        check(partition, submission, ranked.result(), false);
        boolean isExact = !settings.decays()
                && !settings.roundsTimes()
                && settings.shape().exactTop() == 0;
        if (isExact && ranked.result().rejection().isEmpty()) {
            checks.climb(ranked, before, model.partition(partition).presentStandings());
        }
        ranked.entry().ifPresent(own -> {
            assertThat(ranked.overtaken()).allMatch(other -> other.rank() > own.rank());
            assertThat(ranked.ahead().stream()).allMatch(other -> other.rank() < own.rank());
            ranked.result().score().ifPresent(score -> assertThat(own.score()).isEqualTo(score));
        });
    }

    private void writeBehind(Leaderboard board, String partition, List<Submission> batch) {
        List<CompletableFuture<SubmitResult>> results;
        try (WriteBehind buffer =
                WriteBehind.builder(board).delay(Duration.ofMinutes(1)).build()) {
            results = batch.stream()
                    .map(each -> (partition.isEmpty() ? buffer.submit(each) : buffer.submit(partition, each))
                            .toCompletableFuture())
                    .toList();
        }
        for (int i = 0; i < batch.size(); i++) {
            Submission each = batch.get(i);
            boolean mayBeFolded = settings.attempts().isEmpty()
                    && !settings.logs()
                    && batch.stream()
                                    .filter(other -> other.member().equals(each.member()))
                                    .count()
                            > 1;
            check(partition, each, results.get(i).join(), mayBeFolded);
        }
    }

    private void pipeline(Leaderboard board, String partition, List<Submission> batch) {
        try (Pipeline pipeline = Pipeline.builder(board)
                .rule("SCORE", action -> {
                    Points points = Points.on(board.name(), action.amount());
                    return List.of(partition.isEmpty() ? points : points.in(partition));
                })
                .build()) {
            Iterator<ActionResult> results = pipeline.submitAll(
                            batch.stream().map(Play::action).toList())
                    .iterator();
            for (Submission each : batch) {
                ActionResult result = results.next();
                if (settings.aggregates(Aggregation.SUM) && each.values().get(0).signum() == 0) {
                    assertThat(result.drops()).extracting(Drop::reason).containsExactly(Drop.Reason.NO_POINTS);
                } else {
                    assertThat(result.writes()).as("%s", result).hasSize(1);
                    check(partition, each, result.writes().get(0), false);
                }
            }
        }
    }

    private static Action action(Submission submission) {
        Action action = Action.of("SCORE", submission.member())
                .amount(submission.values().get(0))
                .at(submission.time().orElseThrow())
                .attributes(submission
                        .metadata()
                        .map(text -> Map.of("metadata", text))
                        .orElse(Map.of()));
        return submission.id().map(action::id).orElse(action);
    }

    private void check(String partition, Submission submission, SubmitResult result, boolean folded) {
        checks.result(submission, result, model.partition(partition).submit(submission), folded);
    }

    /** Where ids are kept briefly, a repeat comes only after its id has surely expired. */
    private List<Submission> batchOf(int size) {
        Stream<Submission> events = Stream.generate(this::event).limit(size);
        if (!settings.forgetsIds()) {
            return events.toList();
        }
        real.letStoreTimePass(Settings.BRIEFLY);
        return events.distinct().toList();
    }

    /** Returns a submission with a time, which may be a repeat. */
    private Submission event() {
        if (!withIds.isEmpty() && dice.oneIn(6)) {
            return dice.anyOf(withIds);
        }
        int hours = dice.oneIn(4) ? dice.between(backdates ? -60 : 0, 27) : 0;
        Submission event = fresh(anyMember())
                .at(model.now()
                        .plus(Duration.ofHours(hours))
                        .plus(settings.tick().multipliedBy(dice.between(backdates ? -1 : 0, 1))));
        if (event.id().isPresent()) {
            withIds.add(event);
        }
        return event;
    }

    private Submission fresh(String member) {
        Submission submission = withMetadata(Submission.of(member, values()));
        return dice.oneIn(3) ? submission.id("e" + dice.between(0, 1 << 30)) : submission;
    }

    private Submission withMetadata(Submission submission) {
        return settings.metadata() && dice.oneIn(2) ? submission.metadata("car " + dice.between(1, 9)) : submission;
    }

    /** Values are few, so that members tie. Decay promises no order for ties, so there they are many. */
    private BigDecimal[] values() {
        // In a PACKED window, the tie time of zeros depends on the order in which they arrive.
        // So does that of a total which has only zeros when a restore adds to it.
        boolean mayBeZero = !settings.decays()
                && (backdates || settings.totals().isEmpty())
                && !(settings.isPacked() && settings.resets().stream().anyMatch(Timetable::rolls));
        boolean zeros = mayBeZero && dice.oneIn(7);
        long unit = !settings.large() || settings.decays() ? 1 : settings.isPacked() ? 9_973 : (1L << 53) + 1;
        return Stream.generate(() -> zeros ? 0 : unit * dice.between(1, settings.decays() ? 1_000_000 : 3))
                .map(value -> BigDecimal.valueOf(
                        dice.oneIn(3) ? -value : value, settings.shape().decimals()))
                .limit(settings.shape().order().size())
                .toArray(BigDecimal[]::new);
    }
}
