package io.leaderboard.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.testkit.BoardShape;
import io.leaderboard.testkit.EdgeCheck;
import io.leaderboard.testkit.ModelBoard;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.ReadCheck;
import io.leaderboard.testkit.Row;
import io.leaderboard.testkit.WriteEnd;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One run of random writes on a board and its model, comparing each result and, between rounds, every read. */
final class ModelRun {
    private final BoardShape shape;
    private final Leaderboard board;
    private final ModelBoard model;
    private final MovableClock clock;
    private final Random random;
    private final List<String> members;
    private final int spread;

    ModelRun(BoardShape shape, Leaderboard board, MovableClock clock, Random random) {
        this.shape = shape;
        this.board = board;
        this.model = new ModelBoard(shape);
        this.clock = clock;
        this.random = random;
        List<String> stems = List.of("m", "M", "é", "\uFFFD", "\uD83D\uDE00");
        this.members = IntStream.range(0, 10 + random.nextInt(70))
                .mapToObj(i -> stems.get(i % 5) + i / 5)
                .toList();
        // A narrow spread makes ties; even the wide one keeps sums where PACKED is exact.
        this.spread = random.nextBoolean() ? 1 : 12;
    }

    void run() {
        for (int round = 0; round < 3; round++) {
            // A cap trims after each batch, so what survives a batch is not what survives its items one by one.
            if (shape.keepBest() == 0) {
                submitAll();
            }
            for (int i = 0; i < 40; i++) {
                write(anyMember());
            }
            ReadCheck check = new ReadCheck(board, model.rows(), shape.rankStyle(), random).alsoAskingFor(members);
            if (shape.exactTop() == 0) {
                check.run(shape.shards() > 7 ? 1 : 2);
            } else {
                checkExactTop();
            }
            check.among();
        }
    }

    private void checkExactTop() {
        List<Row> rows = model.rows();
        new EdgeCheck(board, rows, random).run(3);
        board.housekeeping().run();
        EdgeCheck refilled = new EdgeCheck(board, rows, random);
        assertThat(refilled.depth())
                .as("exact members")
                .isGreaterThanOrEqualTo(Math.min(rows.size(), shape.exactTop()));
        refilled.run(3);
    }

    private void submitAll() {
        List<Submission> events = Stream.generate(() -> timed(event(anyMember())))
                .limit(random.nextInt(200))
                .toList();
        List<WriteEnd> expected = new ArrayList<>();
        events.forEach(event -> expected.add(model.submit(event, clock.instant())));
        List<SubmitResult> results = board.submitAll(events);
        assertThat(results).hasSameSizeAs(events);
        for (int i = 0; i < events.size(); i++) {
            assertThat(WriteEnd.of(results.get(i)))
                    .as("item %s: %s", i, events.get(i))
                    .isEqualTo(expected.get(i));
        }
    }

    private void write(String member) {
        clock.advance(Duration.ofMillis(1));
        Submission event = random.nextInt(4) == 0 ? event(member) : timed(event(member));
        switch (random.nextInt(16)) {
            case 0 -> assertThat(board.remove(member)).as("remove(%s)", member).isEqualTo(model.remove(member));
            case 1 -> assertThat(board.ban(member)).as("ban(%s)", member).isEqualTo(model.ban(member));
            case 2 ->
                assertThat(board.isBanned(member)).as("isBanned(%s)", member).isEqualTo(model.isBanned(member));
            case 3 -> unban(members.stream().filter(model::isBanned).findFirst().orElse(member));
            case 4, 5, 6 ->
                assertThat(WriteEnd.of(board.set(event)))
                        .as("set(%s)", event)
                        .isEqualTo(model.set(event, clock.instant()));
            default ->
                assertThat(WriteEnd.of(board.submit(event)))
                        .as("submit(%s)", event)
                        .isEqualTo(model.submit(event, clock.instant()));
        }
    }

    private void unban(String member) {
        assertThat(board.unban(member)).as("unban(%s)", member).isEqualTo(model.unban(member));
    }

    private String anyMember() {
        return members.get(random.nextInt(members.size()));
    }

    private Submission event(String member) {
        boolean zeros = random.nextInt(8) == 0;
        Submission event = Submission.of(
                member,
                Stream.generate(() ->
                                BigDecimal.valueOf(zeros ? 0 : random.nextInt(-spread, spread + 1), shape.decimals()))
                        .limit(shape.order().size())
                        .toArray(BigDecimal[]::new));
        return random.nextInt(4) == 0 ? event.id("e" + random.nextInt(4)) : event;
    }

    private Submission timed(Submission event) {
        int nanos = shape.encoding() == ScoreEncoding.EXACT ? random.nextInt(2) : 0;
        return event.at(Topic.at(random.nextInt(4)).plusNanos(nanos));
    }
}
