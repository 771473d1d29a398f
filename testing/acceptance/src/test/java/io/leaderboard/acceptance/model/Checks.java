package io.leaderboard.acceptance.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.leaderboard.BoardPeriod;
import io.leaderboard.Degradation;
import io.leaderboard.Leaderboard;
import io.leaderboard.Outcome;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.RankedResult;
import io.leaderboard.Score;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.acceptance.model.Model.Place;
import io.leaderboard.testkit.ReadCheck;
import io.leaderboard.testkit.Row;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Holds what a deployment answers and pays against a model. */
record Checks(Deployment real, Model model, List<String> members, Dice dice) {
    /** Twice the precision of {@code PACKED} at a million, which no score of a run reaches. */
    private static final Duration ROUNDING = Duration.ofSeconds(4);

    /** @param folded whether the result may be that of several submissions together */
    void result(Submission submission, SubmitResult result, ModelPartition.Expected expected, boolean folded) {
        String call = submission + " gave " + result;
        Enum<?> end = result.rejection().isPresent() ? result.rejection().get() : result.outcome();
        if (expected.change().isEmpty()) {
            assertThat(expected.refusals()).as(call).contains(end);
            return;
        }
        assertThat(result.outcome()).as(call).isIn(Outcome.APPLIED, Outcome.UNCHANGED);
        if (!folded) {
            ModelPeriod.Change change = expected.change().get();
            assertThat(result.outcome()).as(call).isEqualTo(change.applied() ? Outcome.APPLIED : Outcome.UNCHANGED);
            score(call, result.score().orElseThrow(), change.after(), model.now());
            assertThat(result.previousScore().isPresent())
                    .as(call)
                    .isEqualTo(change.before().isPresent());
            change.before().ifPresent(old -> score(call, result.previousScore().orElseThrow(), old, model.now()));
        }
    }

    /** Holds the ranks that came with an accepted write against the rankings before and after it. */
    void climb(RankedResult climb, List<Standing> before, List<Standing> after) {
        String member = climb.result().member();
        Map<String, Long> old = ranked(before).stream().collect(Collectors.toMap(Row::member, Row::rank));
        List<Row> rows = ranked(after);
        Optional<Row> own =
                rows.stream().filter(row -> row.member().equals(member)).findAny();
        assertThat(climb.entry().map(Row::of)).as("the entry").isEqualTo(own);
        assertThat(climb.previousRank())
                .as("the previous rank")
                .isEqualTo(old.containsKey(member) ? OptionalLong.of(old.get(member)) : OptionalLong.empty());
        assertThat(climb.ahead().map(Row::of))
                .as("who is ahead")
                .isEqualTo(own.flatMap(self ->
                        rows.stream().filter(row -> row.rank() < self.rank()).reduce((first, last) -> last)));
        assertThat(Row.of(climb.overtaken()))
                .as("who was overtaken")
                .isEqualTo(rows.stream()
                        .filter(row -> own.isPresent() && row.rank() > own.get().rank())
                        .filter(row -> old.getOrDefault(row.member(), Long.MAX_VALUE)
                                <= old.getOrDefault(member, Long.MAX_VALUE))
                        .limit(10)
                        .toList());
    }

    private List<Row> ranked(List<Standing> standings) {
        return Row.ranked(
                standings.stream()
                        .map(own -> new Row(own.member(), 0, own.score(), own.time()))
                        .toList(),
                settings().shape().rankStyle());
    }

    /** The teams' board is never {@code PACKED}. */
    void teams(ModelPeriod.PeriodKey key, List<RankEntry> entries, List<Standing> expected) {
        rows("the teams in " + key, entries, expected, Standing.order(settings(), false), model.now());
    }

    /** Takes the payments since the last call. A period that has lost all its members may be paid or not. */
    void payments(Map<Place, List<Standing>> owed) {
        List<Deployment.Payment> paid = List.copyOf(real.payments);
        real.payments.clear();
        assertThat(paid.stream()
                        .filter(payment -> !payment.standings().isEmpty())
                        .map(Deployment.Payment::place))
                .as("the periods that were paid")
                .containsExactlyInAnyOrderElementsOf(owed.keySet().stream()
                        .filter(place -> !owed.get(place).isEmpty())
                        .toList());
        paid.forEach(
                payment -> rows(payment.place(), payment.standings(), owed.getOrDefault(payment.place(), List.of())));
    }

    /** Compares every period that the board or the model has, and what the board knows of some members. */
    void everything() {
        for (String name : settings().partitions()) {
            Leaderboard board = real.board(name, false);
            ModelPartition partition = model.partition(name);
            List<ModelPeriod.PeriodKey> listed = settings().views().stream()
                    .flatMap(view -> board.view(view.reset()).periods().stream())
                    .map(real::keyOf)
                    .toList();
            assertThat(listed)
                    .as("the periods of '%s'", name)
                    .doesNotHaveDuplicates()
                    .containsAll(partition.periods.keySet().stream()
                            .filter(key -> !partition.period(key).standings().isEmpty())
                            .toList());
            listed.forEach(key -> whole(new Place(name, key), real.period(new Place(name, key), false)));
            Set<String> asked = new TreeSet<>(partition.banned);
            asked.addAll(name.isEmpty() ? model.suspended : Set.of());
            asked.add(members.get(dice.between(0, Play.REGULARS - 1)));
            asked.forEach(member -> member(name, member));
        }
    }

    private void member(String name, String member) {
        Leaderboard board = real.board(name, false);
        ModelPartition partition = model.partition(name);
        assertThat(board.isBanned(member))
                .as("isBanned(%s) in '%s'", member, name)
                .isEqualTo(partition.isBanned(member));
        assertThat(real.board().isSuspended(member))
                .as("isSuspended(%s)", member)
                .isEqualTo(model.suspended.contains(member));
        settings()
                .attempts()
                .flatMap(attempts -> attempts.reset().spanAt(model.now()))
                .ifPresent(span -> assertThat(board.attemptsLeft(member))
                        .as("attemptsLeft(%s) in '%s'", member, name)
                        .isEqualTo(partition.attemptsLeft(member, span)));
    }

    /** Reads one period as a page, and on request with every other call too. */
    void reads(Place place, boolean throughCache, boolean inEveryWay) {
        if (throughCache) {
            real.letCacheCatchUp();
        }
        BoardPeriod period = real.period(place, throughCache);
        List<Row> rows = whole(place, period);
        // A page that is larger than the snapshot comes from the store.
        List<Row> best = Row.of(period.top(3).entries());
        assertThat(best).as("the best of %s", place).isEqualTo(rows.subList(0, Math.min(best.size(), rows.size())));
        assertThat(best).hasSizeGreaterThanOrEqualTo(settings().shape().exactTop() > 0 ? 0 : Math.min(3, rows.size()));
        if (!inEveryWay) {
            return;
        }
        RankPage top = period.top(members.size());
        Deployment.Caching caching = real.caching;
        if (settings().decays()
                || top.degradations().contains(Degradation.DEPTH_CAPPED)
                || (throughCache && caching.estimates() && rows.size() > caching.topSize())) {
            // Ranks may be estimates here, and rounded scores have no exact ranges.
            assertThat(period.size()).isEqualTo(rows.size());

            if (throughCache && caching.estimates()) {
                // A margin holds for the board as it was when the landmarks were read.
                real.allowCacheToLag();
                real.letCacheCatchUp();
            }
            rows.stream()
                    .filter(any -> dice.oneIn(1 + rows.size() / 4))
                    .forEach(row ->
                            row.assertEstimatedBy(period.entry(row.member()).orElseThrow()));
        } else {
            new ReadCheck(period, rows, settings().shape().rankStyle(), dice.random())
                    .alsoAskingFor(members)
                    .run(1);
        }
        assertThat(period.isClosed())
                .as("%s is closed", place)
                .isEqualTo(model.partition(place.partition()).isClosed(place.key()));
    }

    private List<Row> whole(Place place, BoardPeriod period) {
        ModelPeriod expected = model.partition(place.partition()).periods.get(place.key());
        RankPage top = period.top(members.size());
        boolean isCapped =
                settings().shape().exactTop() > 0 && top.degradations().contains(Degradation.DEPTH_CAPPED);
        List<Row> rows = rows(
                place,
                (isCapped ? period.among(members).top(members.size()) : top).entries(),
                expected == null ? List.of() : expected.standings());
        assertThat(top.total()).as("the size of %s", place).isEqualTo(rows.size());
        assertThat(Row.of(top.entries()))
                .isEqualTo(rows.subList(0, top.entries().size()));
        assertThat(top.degradations()).isSubsetOf(isCapped ? Set.of(Degradation.DEPTH_CAPPED) : Set.of());
        return rows;
    }

    /** Compares entries with the model, and returns them. Where times are rounded, the rounded ones must decide the ties. */
    private List<Row> rows(Place place, List<RankEntry> entries, List<Standing> expected) {
        return rows(
                place.toString(),
                entries,
                expected,
                Standing.order(settings()),
                model.partition(place.partition()).scoredAt());
    }

    private List<Row> rows(
            String what,
            List<RankEntry> entries,
            List<Standing> expected,
            Comparator<Standing> order,
            Instant scoredAt) {
        Map<String, RankEntry> found = entries.stream().collect(Collectors.toMap(RankEntry::member, entry -> entry));
        assertThat(found.keySet())
                .as(what)
                .isEqualTo(expected.stream().map(Standing::member).collect(Collectors.toSet()));
        List<Row> rows = new ArrayList<>();
        for (Standing standing : expected.stream()
                .map(own -> asRounded(own, found.get(own.member()).achievedAt()))
                .sorted(order)
                .toList()) {
            RankEntry entry = found.get(standing.member());
            score(what, entry.score(), standing, scoredAt);
            assertThat(entry.metadata().orElse(""))
                    .as("the metadata of %s in %s", entry, what)
                    .isEqualTo(standing.metadata());
            rows.add(new Row(standing.member(), 0, Row.of(entry).score(), standing.time()));
        }
        List<Row> ranked = Row.ranked(rows, settings().shape().rankStyle());
        assertThat(Row.of(entries)).as("%s", what).isEqualTo(ranked);
        return ranked;
    }

    private Standing asRounded(Standing standing, Instant shown) {
        return settings().roundsTimes()
                        && Duration.between(standing.time(), shown).abs().compareTo(ROUNDING) <= 0
                ? standing.at(shown)
                : standing;
    }

    private void score(String what, Score score, Standing expected, Instant at) {
        if (settings().decays()) {
            assertThat(score.decimalValue().doubleValue())
                    .as("%s in %s", expected.member(), what)
                    .isCloseTo(
                            expected.score().get(0).doubleValue() / Standing.growthUntil(at),
                            within(0.501 * Math.pow(10, -settings().shape().decimals())));
        } else {
            List<BigDecimal> columns = IntStream.range(0, score.columns())
                    .mapToObj(score::decimalValue)
                    .toList();
            assertThat(columns).as("%s in %s", expected.member(), what).isEqualTo(expected.score());
        }
    }

    private Settings settings() {
        return model.settings;
    }
}
