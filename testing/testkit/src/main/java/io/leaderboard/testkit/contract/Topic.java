package io.leaderboard.testkit.contract;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.BoardPeriod;
import io.leaderboard.BoardView;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Outcome;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.Ranking;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.catalog.Declarations;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.value.Names;
import io.leaderboard.testkit.DyingStore;
import io.leaderboard.testkit.MovableClock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** What the topics share: a fresh store and clock for each test, and the checks after it. */
abstract class Topic {
    static final Instant NOW = Instant.parse("2025-06-01T12:00:00Z");

    final MovableClock clock = new MovableClock(NOW);
    private final StoreContract contract;
    private final List<Leaderboard> built = new CopyOnWriteArrayList<>();
    private @Nullable LeaderboardStore store;
    private int names;

    Topic(StoreContract contract) {
        this.contract = contract;
    }

    @BeforeEach
    void openStore() {
        assumeTrue(isExact() || comparesWithModel() || !contract.isSample());
        store = contract.newStore();
    }

    boolean comparesWithModel() {
        return false;
    }

    /** Returns the seeds to try, of those in a row. */
    LongStream seeds(long first, int count) {
        int stride = contract.isSample() ? 4 : 1;
        return LongStream.iterate(first, seed -> seed < first + count, seed -> seed + stride);
    }

    @AfterEach
    void checkInvariantsAndClose() {
        if (store != null) {
            try {
                contract.checkStoredData();
                built.forEach(Topic::discard);
                contract.checkNothingIsLeft();
            } finally {
                store.close();
            }
        }
    }

    /** Deletes a board, whatever its handlers are still owed. */
    static void discard(Leaderboard board) {
        try {
            Declarations declared = BoardHandle.behind(board).board().known().declarations();
            declared.read().join();
            declared.handlers().forEach(handler -> board.housekeeping().forgetHandler(Names.unescape(handler)));
        } catch (BoardDeletedException alreadyGone) {
            // The deletion below finishes one that was cut short.
        }
        board.delete();
    }

    /** Closes the store early, and so does without the checks after the test. */
    void closeStore() {
        requireNonNull(store).close();
        store = null;
    }

    LeaderboardStore store() {
        return requireNonNull(store);
    }

    ScoreEncoding encoding() {
        return contract.encoding;
    }

    int crashStride() {
        return contract.crashStride();
    }

    boolean isExact() {
        return encoding() == ScoreEncoding.EXACT;
    }

    LeaderboardBuilder define(String name) {
        return Leaderboard.builder(name).encoding(encoding()).clock(clock).manualHousekeeping();
    }

    LeaderboardBuilder define() {
        return define("board" + names++);
    }

    Leaderboard build(LeaderboardBuilder builder) {
        Leaderboard board = contract.decorate(builder.build(requireNonNull(store)), store);
        built.add(board);
        return board;
    }

    Leaderboard board() {
        return build(define());
    }

    /** Returns a board of m1 to m{count}, in that order, with scores from {@code count} down to 1. */
    Leaderboard filled(LeaderboardBuilder builder, int count) {
        Leaderboard board = build(builder);
        List<Submission> events = IntStream.rangeClosed(1, count)
                .mapToObj(i -> event("m" + i, count + 1L - i, 0))
                .toList();
        assertThat(board.submitAll(events)).extracting(SubmitResult::outcome).containsOnly(Outcome.APPLIED);
        return board;
    }

    /**
     * Cuts work off after its first operation, then after its second, and so on to its end.
     *
     * @param check runs once the dead process's leases are free
     */
    void cutAtEachStep(
            Supplier<LeaderboardBuilder> definitions,
            Consumer<Leaderboard> prepare,
            Consumer<Leaderboard> work,
            Consumer<Leaderboard> check) {
        int step = 0;
        for (boolean died = true; died; ) {
            clock.set(NOW);
            LeaderboardBuilder definition = definitions.get();
            Leaderboard board = definition.build(store());
            prepare.accept(board);
            try (DyingStore dying = DyingStore.failing(store())) {
                Leaderboard doomed = definition.build(dying);
                step += crashStride();
                dying.dieAfter(step);
                Throwable failure = catchThrowable(() -> work.accept(doomed));
                died = dying.isDead();
                if (!died && failure != null) {
                    throw new AssertionError("without a death", failure);
                }
            }
            try {
                check.accept(board);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("after a death at step " + step + ": " + e.getMessage(), e);
            }
            discard(board);
        }
        assertThat(step).as("steps").isGreaterThan(10);
    }

    /** Returns all that a ranking shows of each member. */
    static List<String> entries(Ranking ranking) {
        return ranking.stream()
                .map(entry -> entry + " " + entry.achievedAt() + " "
                        + entry.metadata().orElse(""))
                .toList();
    }

    /** Returns a time on the day before the clock's. */
    static Instant at(long millis) {
        return NOW.minus(Duration.ofDays(1)).plusMillis(millis);
    }

    static Submission event(String member, long value, long millis) {
        return Submission.of(member, value).at(at(millis));
    }

    static RankEntry entry(Ranking ranking, String member) {
        return ranking.entry(member).orElseThrow(() -> new AssertionError(member + " is not ranked"));
    }

    static long score(Ranking ranking, String member) {
        return entry(ranking, member).score().longValue();
    }

    static List<String> members(Ranking ranking) {
        return ranking.stream().map(RankEntry::member).toList();
    }

    /** Returns the ranking as "member=score", best first. */
    static List<String> scores(Ranking ranking) {
        return ranking.stream()
                .map(entry -> entry.member() + "=" + entry.score())
                .toList();
    }

    static List<String> ids(BoardView view) {
        return view.periods().stream().map(BoardPeriod::id).toList();
    }

    static List<String> members(RankPage page) {
        return page.entries().stream().map(RankEntry::member).toList();
    }

    boolean showsEdges() {
        return contract.showsEdges();
    }
}
