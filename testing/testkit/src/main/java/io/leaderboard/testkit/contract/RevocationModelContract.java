package io.leaderboard.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.leaderboard.Aggregation;
import io.leaderboard.BoardPeriod;
import io.leaderboard.BoardView;
import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankStyle;
import io.leaderboard.Reset;
import io.leaderboard.SortOrder;
import io.leaderboard.Submission;
import io.leaderboard.testkit.MovableClock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Seeded runs in which a board that revokes must equal one that replays the remaining writes and knows no log. */
abstract class RevocationModelContract extends Topic {
    private static final Reset DAILY = Reset.daily(ZoneOffset.UTC);
    private static final Reset WEEKLY = Reset.weekly(ZoneOffset.UTC);
    private static final Reset WINDOW = Reset.rolling(Duration.ofHours(24), Duration.ofHours(6));
    private static final int STEPS = 60;

    enum Views {
        CALENDARS,
        SEASONS,
        TOTALS,
        COLUMNS,
        WINDOW,
        DECAY
    }

    /** A call, with the time at which it was made. Only one with an id can be revoked. */
    private record Call(Instant made, String text, String member, String id, Consumer<Leaderboard> work) {}

    RevocationModelContract(StoreContract contract) {
        super(contract);
    }

    @Override
    boolean comparesWithModel() {
        return true;
    }

    @ParameterizedTest
    @EnumSource(Views.class)
    void aBoardIsAsIfItsRevokedSubmissionsHadNeverCome(Views views) {
        run(views, Long.getLong("leaderboard.seed", 1));
    }

    @Tag("slow")
    @ParameterizedTest
    @EnumSource(Views.class)
    void manyMoreSeeds(Views views) {
        LongStream.range(100, 115).forEach(seed -> run(views, seed));
    }

    private void run(Views views, long seed) {
        assumeTrue(isExact() || views == Views.CALENDARS || views == Views.SEASONS || views == Views.WINDOW);
        boolean onlySums = views == Views.WINDOW || views == Views.DECAY;
        for (Aggregation aggregation : onlySums ? List.of(Aggregation.SUM) : List.of(Aggregation.values())) {
            List<Call> calls = new ArrayList<>();
            try {
                play(
                        views,
                        aggregation,
                        new Random(seed * 31 + aggregation.name().length()),
                        calls);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError(
                        "-Dleaderboard.seed=" + seed + " with " + aggregation + ": " + e + "\n"
                                + calls.stream()
                                        .map(call -> call.made + " " + call.text)
                                        .collect(Collectors.joining("\n")),
                        e);
            }
        }
    }

    private void play(Views views, Aggregation aggregation, Random random, List<Call> calls) {
        clock.set(NOW);
        Leaderboard board = build(shaped(define(), views, aggregation).keepSubmissions(Duration.ofDays(300)));
        Set<String> revoked = new HashSet<>();
        for (int step = 0; step < STEPS; step++) {
            clock.advance(Duration.ofMinutes(1 + (random.nextInt(4) == 0 ? random.nextInt(600) : 0)));
            List<Call> standing = calls.stream()
                    .filter(call -> !call.id.isEmpty() && !revoked.contains(call.id))
                    .toList();
            if (step % 4 == 3 && !standing.isEmpty()) {
                Call call = standing.get(standing.size() - 1 - random.nextInt(Math.min(8, standing.size())));
                calls.add(new Call(clock.instant(), "revoke " + call.id, call.member, "", replay -> {}));
                assertThat(board.revoke(call.member, call.id)).isTrue();
                revoked.add(call.id);
                compare(board, shaped(define(), views, aggregation), calls, revoked);
            } else {
                Call call = draw(views, random, "e" + step);
                call.work.accept(board);
                boolean isLogged = board.submissions(call.member).stream()
                        .anyMatch(entry -> entry.id().equals(call.id));
                calls.add(isLogged ? call : new Call(call.made, call.text, call.member, "", call.work));
            }
        }
    }

    private Call draw(Views views, Random random, String id) {
        String member = random.nextInt(4) == 0 ? "bob" : "ann";
        Instant now = clock.instant();
        long[] values = random.longs(views == Views.COLUMNS ? 2 : 1, -1, 4)
                // In a PACKED window, the tie time of zeros depends on the order in which they arrive.
                .map(value -> value == 0 && views == Views.WINDOW && !isExact() ? 5 : value)
                .toArray();
        Submission untimed =
                Submission.of(member, values).id(id).metadata(random.nextInt(3) == 0 ? "text of " + id : "");
        Submission submission = untimed.at(now.minus(Duration.ofMinutes(random.nextInt(3) * random.nextLong(500))));
        int view = random.nextInt(2);
        return switch (random.nextInt(14)) {
            case 0, 1 -> {
                Submission correction = random.nextBoolean() ? submission : untimed;
                yield new Call(
                        now,
                        "set " + correction + " in view " + view,
                        member,
                        id,
                        board -> board.view(board.resets()
                                        .get(
                                                views == Views.TOTALS
                                                        ? 0
                                                        : view % board.resets().size()))
                                .currentPeriod()
                                .set(correction));
            }
            case 2 -> new Call(now, "remove " + member, member, "", board -> board.remove(member));
            case 3 ->
                new Call(now, "ban and unban bob", "bob", "", board -> {
                    board.ban("bob");
                    board.unban("bob");
                });
            default -> new Call(now, "submit " + submission, member, id, board -> board.submit(submission));
        };
    }

    private void compare(Leaderboard board, LeaderboardBuilder definition, List<Call> calls, Set<String> revoked) {
        MovableClock own = new MovableClock(NOW);
        try (LeaderboardStore memory = InMemoryStore.create()) {
            Leaderboard replay = definition.clock(own).build(memory);
            for (Call call : calls) {
                own.set(call.made);
                if (!revoked.contains(call.id)) {
                    call.work.accept(replay);
                }
            }
            for (Reset reset : board.resets()) {
                assertThat(rankings(board.view(reset))).as("%s", reset).isEqualTo(rankings(replay.view(reset)));
            }
        }
    }

    private static Map<String, List<String>> rankings(BoardView view) {
        Map<String, List<String>> all = view.periods().stream()
                .collect(Collectors.toMap(BoardPeriod::id, Topic::entries, (one, same) -> one, TreeMap::new));
        all.values().removeIf(List::isEmpty);
        return all;
    }

    private static LeaderboardBuilder shaped(LeaderboardBuilder builder, Views views, Aggregation aggregation) {
        builder.aggregation(aggregation).keepMetadata();
        Instant second = NOW.plus(Duration.ofDays(1));
        return switch (views) {
            case CALENDARS -> builder.resets(DAILY, WEEKLY, Reset.never()).rankStyle(RankStyle.DENSE);
            case SEASONS ->
                builder.resets(
                                Reset.season("S1", NOW, second)
                                        .then("S2", second.plusSeconds(7_200), second.plus(Duration.ofDays(90))),
                                DAILY)
                        .shards(2);
            case TOTALS -> builder.resets(DAILY).totals(WEEKLY, Reset.never());
            case COLUMNS ->
                builder.order(SortOrder.LOWEST_FIRST, SortOrder.HIGHEST_FIRST).exactTop(1);
            case WINDOW -> builder.resets(WINDOW, Reset.never());
            case DECAY -> builder.halfLife(Duration.ofHours(50)).decimals(6);
        };
    }
}
