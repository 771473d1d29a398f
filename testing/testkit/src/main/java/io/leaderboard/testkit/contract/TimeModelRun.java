package io.leaderboard.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Aggregation;
import io.leaderboard.BoardPeriod;
import io.leaderboard.BoardView;
import io.leaderboard.Leaderboard;
import io.leaderboard.RankStyle;
import io.leaderboard.Reset;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.Settlement;
import io.leaderboard.SortOrder;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.testkit.BoardShape;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.ReadCheck;
import io.leaderboard.testkit.Row;
import io.leaderboard.testkit.WriteEnd;
import io.leaderboard.testkit.contract.TimeModel.Kind;
import io.leaderboard.testkit.contract.TimeModel.Stretch;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Random writes, closings, swaps and housekeeping over weeks that hold a change of the clocks or of the year. */
final class TimeModelRun {
    private static final List<List<Kind>> VIEWS = List.of(
            List.of(Kind.DAY, Kind.WEEK, Kind.ALL),
            List.of(Kind.WINDOW),
            List.of(Kind.WINDOW, Kind.DAY),
            List.of(Kind.DAY));
    private static final List<String> STARTS =
            List.of("2025-03-24T00:00:00Z", "2025-10-20T00:00:00Z", "2024-12-24T00:00:00Z");
    private static final List<String> PARTITIONS = List.of("", "busy", "quiet");

    private final Random random;
    private final MovableClock clock;
    private final Instant registered;
    private final List<Kind> kinds;
    private final BoardShape shape;
    private final Leaderboard root;
    private final Map<String, TimeModel> models = new HashMap<>();
    private final Set<String> bannedOnBoard = new HashSet<>();
    private final Map<List<Object>, List<Row>> settled = new HashMap<>();

    TimeModelRun(Topic topic, long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        clock = topic.clock;
        clock.set(Instant.parse(STARTS.get(Math.floorMod(seed, 3))));
        registered = clock.instant();
        kinds = VIEWS.get(Math.floorMod(seed, 4));
        RankStyle style = anyOf(RankStyle.values());
        shape = new BoardShape(
                topic.encoding(),
                kinds.contains(Kind.WINDOW) ? Aggregation.SUM : anyOf(Aggregation.values()),
                Stream.generate(() -> anyOf(SortOrder.values()))
                        .limit(topic.isExact() ? 1 + random.nextInt(2) : 1)
                        .toList(),
                style,
                0,
                style == RankStyle.DENSE ? 1 : 3,
                0);
        root = topic.build(shape.applyTo(topic.define())
                .resets(kinds.stream().map(kind -> kind.reset).toArray(Reset[]::new))
                .closeAfter(TimeModel.GRACE)
                .retention(TimeModel.RETENTION)
                .dropIdlePartitionsAfter(TimeModel.IDLE)
                .onClose("model", this::settle));
    }

    void run() {
        for (int round = 0; round < 30; round++) {
            for (int i = 0; i < 20; i++) {
                act(PARTITIONS.get(random.nextInt(60) == 0 ? 2 : random.nextInt(2)));
            }
            clock.advance(Duration.ofHours(random.nextInt(10) == 0 ? 100 : random.nextInt(16)));
            if (random.nextInt(3) == 0) {
                keepHouse();
            }
            compare(PARTITIONS.get(random.nextInt(3)));
        }
        clock.advance(Duration.ofDays(10));
        keepHouse();
        PARTITIONS.forEach(this::compare);
        assertThat(root.partitions()).isEmpty();
    }

    private void act(String partition) {
        Leaderboard board = board(partition);
        TimeModel model = model(partition);
        Instant now = clock.instant();
        String member = "m" + random.nextInt(12);
        int choice = random.nextInt(100);
        if (choice < 4) {
            board.remove(member);
            model.remove(member, now);
        } else if (choice < 6) {
            board.ban(member);
            model.ban(member, now);
            if (partition.isEmpty()) {
                bannedOnBoard.add(member);
                models.values().forEach(each -> each.evict(member, now));
            }
        } else if (choice < 14) {
            board.unban(member);
            model.unban(member, now);
            if (partition.isEmpty()) {
                bannedOnBoard.remove(member);
            }
        } else if (choice < 15 && kinds.contains(Kind.DAY) && partition.isEmpty()) {
            board.view(Kind.DAY.reset).currentPeriod().close();
            model.close(Stretch.of(Kind.DAY, now));
        } else if (choice < 18 && kinds.equals(List.of(Kind.DAY)) && !model.isClosed(Stretch.of(Kind.DAY, now), now)) {
            List<Submission> fresh = Stream.generate(() -> event("m" + random.nextInt(12)))
                    .limit(9)
                    .toList();
            board.replaceWith(fresh.stream());
            model.replace(fresh, now);
        } else {
            Submission event = event(member);
            boolean set = choice > 93 && (kinds.size() == 1 || shape.aggregation() != Aggregation.SUM);
            SubmitResult result = set ? board.set(event) : board.submit(event);
            assertThat(result.rejection()).as("%s at %s", event, now).isEqualTo(model.write(event, set, now));
            if (result.rejection().isEmpty() && kinds.size() == 1) {
                assertThat(model.rows(Stretch.of(kinds.get(0), event.time().orElseThrow()), now))
                        .filteredOn(row -> row.member().equals(member))
                        .extracting(Row::score)
                        .containsExactly(WriteEnd.of(result).score().orElseThrow());
            }
        }
    }

    private Submission event(String member) {
        // PACKED has no flag for a sum of zeros, so its ties there depend on the order of arrival.
        boolean zeros = shape.encoding() == ScoreEncoding.EXACT && random.nextInt(4) == 0;
        long[] values = LongStream.generate(
                        () -> zeros ? 0 : random.nextInt(1, 4) * (random.nextInt(4) == 0 ? -1L : 1L))
                .limit(shape.order().size())
                .toArray();
        int hoursBack = random.nextInt(4) == 0 ? random.nextInt(-20, 90) : 0;
        return Submission.of(member, values)
                .at(clock.instant().minus(Duration.ofHours(hoursBack)).plusMillis(random.nextInt(-1, 2)));
    }

    private void settle(Settlement settlement) {
        Kind kind = kinds.stream()
                .filter(own -> own.reset.equals(settlement.period().reset()))
                .findAny()
                .orElseThrow();
        List<Object> key = List.of(
                settlement.partition().orElse(""),
                Stretch.of(kind, settlement.period().start()));
        assertThat(settled.put(key, Row.of(settlement.standings().toList())))
                .as("an earlier settlement")
                .isNull();
    }

    private void keepHouse() {
        settled.clear();
        root.housekeeping().run();
        Map<List<Object>, List<Row>> owed = new HashMap<>();
        models.forEach((partition, model) ->
                model.keepHouse(clock.instant()).forEach((key, rows) -> owed.put(List.of(partition, key), rows)));
        models.entrySet()
                .removeIf(entry -> !entry.getKey().isEmpty() && entry.getValue().canBeDropped(clock.instant()));
        assertThat(settled).isEqualTo(owed);
        assertThat(root.partitions())
                .containsExactlyInAnyOrderElementsOf(
                        models.keySet().stream().filter(name -> !name.isEmpty()).toList());
    }

    private void compare(String partition) {
        TimeModel model = model(partition);
        Instant now = clock.instant();
        for (Kind kind : kinds) {
            BoardView view = board(partition).view(kind.reset);
            new ReadCheck(view, model.rows(Stretch.of(kind, now), now), shape.rankStyle(), random).run(1);
            List<BoardPeriod> periods = view.periods();
            assertThat(periods)
                    .extracting(period -> Stretch.of(kind, period.end().equals(Instant.MAX) ? now : period.start()))
                    .isEqualTo(model.periods(kind));
            for (int i = 0; i < periods.size(); i++) {
                Stretch key = model.periods(kind).get(i);
                assertThat(Row.of(periods.get(i).stream().toList()))
                        .as("%s in '%s'", key, partition)
                        .isEqualTo(model.rows(key, now));
                assertThat(periods.get(i).isClosed()).isEqualTo(model.isClosed(key, now));
            }
        }
    }

    private Leaderboard board(String partition) {
        return partition.isEmpty() ? root : root.partition(partition);
    }

    private TimeModel model(String partition) {
        return models.computeIfAbsent(partition, ignored -> new TimeModel(shape, kinds, registered, bannedOnBoard));
    }

    private <T> T anyOf(T[] choices) {
        return choices[random.nextInt(choices.length)];
    }
}
