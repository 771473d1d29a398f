package io.leaderboard.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Aggregation;
import io.leaderboard.BoardChange;
import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardException;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.RankStyle;
import io.leaderboard.Ranking;
import io.leaderboard.Reset;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.SortOrder;
import io.leaderboard.Submission;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.testkit.MovableClock;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class OpenPeriodExportTest extends OnServer {
    private static final long MIB = 1 << 20;

    @AutoClose
    private final LeaderboardStore memory = InMemoryStore.create();

    private static List<Submission> members(String prefix, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> Submission.of(prefix + i, i * 7 % 400).at(MONDAY.plusSeconds(i % 5)))
                .toList();
    }

    private Leaderboard filled(boolean onRedis) {
        Leaderboard board = define("power").exactTop(10).shards(2).build(onRedis ? store : memory);
        board.submitAll(members("m", 300));
        return board;
    }

    /** Makes the change after the scan's first step. */
    private static Ranking scanDuring(Leaderboard board, Runnable change) {
        AtomicBoolean changed = new AtomicBoolean();
        return BoardHandle.sortedInMemory(board.currentPeriod(), Long.MAX_VALUE, read -> {
            if (!changed.getAndSet(true)) {
                change.run();
            }
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"ORDINAL", "COMPETITION"})
    void aUserWhoMayOnlyReadGetsWhatABoardWithoutAnExactTopGives(RankStyle style) {
        List<Leaderboard> boards = List.of(
                define("top")
                        .exactTop(10)
                        .shards(2)
                        .rankStyle(style)
                        .keepMetadata()
                        .build(store),
                define("whole").rankStyle(style).keepMetadata().build(store));
        for (Leaderboard board : boards) {
            board.submitAll(members("m", 2_300));
            board.submit(Submission.of("ann", 3).at(MONDAY).metadata("far down"));
            board.ban("m1");
            board.suspend("m2");
            board.partition("room").submitAll(members("p", 200));
        }
        // A closed period is read in pages, and so gives an answer that does not come from a scan.
        boards.get(1).currentPeriod().close();
        boards.get(1).partition("room").currentPeriod().close();
        server.ok("ACL", "SETUSER", "reader", "on", ">s3cret", "~lb:*", "+@all", "-@write", "-@admin");
        String reader = server.uri().replace("//", "//reader:s3cret@");

        Run run = Run.of(reader, "", "export", "top");

        assertThat(run.exitCode()).as(run.err()).isZero();
        assertThat(run.out()).hasLineCount(2_300).contains("far down").isEqualTo(succeed("export whole"));
        assertThat(Run.of(reader, "", "export", "top", "--partition", "room", "--json")
                        .out())
                .hasLineCount(200)
                .isEqualTo(succeed("export whole --partition room --json"));
    }

    @ParameterizedTest
    @EnumSource
    void membersThatMoveDuringAnExportAreInItOnce(ScoreEncoding encoding) {
        Leaderboard board = define("steps").encoding(encoding).shards(2).build(store);
        board.submitAll(members("m", 2_300));
        String before = succeed("export steps");
        AtomicBoolean moved = new AtomicBoolean();
        StringWriter out = new StringWriter() {
            @Override
            public void write(String text) {
                if (getBuffer().length() > 100 && !moved.getAndSet(true)) {
                    board.submit("m0", 1_000);
                    board.submit("m57", -1_000);
                }
                super.write(text);
            }
        };

        Run run = Run.of(out, server.uri(), "", "export", "steps");

        assertThat(board.top(1).entries().get(0).member()).isEqualTo("m0");
        assertThat(run.out()).as(run.err()).isEqualTo(before);
    }

    static Stream<LeaderboardBuilder> kindsOfBoard() {
        return Stream.of(
                define("kind").rankStyle(RankStyle.DENSE),
                define("kind").encoding(ScoreEncoding.PACKED).shards(3).keepMetadata(),
                define("kind").aggregation(Aggregation.BEST).order(SortOrder.LOWEST_FIRST),
                define("kind").keepBest(50).shards(3),
                define("kind").halfLife(Duration.ofDays(1)).decimals(2),
                define("kind").resets(Reset.rolling(Duration.ofHours(2), Duration.ofHours(1))));
    }

    @ParameterizedTest
    @MethodSource("kindsOfBoard")
    void aScanGivesTheRankingOfAnyKindOfBoard(LeaderboardBuilder builder) {
        for (LeaderboardStore each : List.of(store, memory)) {
            MovableClock clock = new MovableClock(MONDAY.plusSeconds(60));
            Leaderboard board = builder.clock(clock).build(each);
            board.submitAll(members("m", 700));
            clock.advance(Duration.ofHours(2));
            board.submitAll(members("m", 300).stream()
                    .map(late -> late.at(clock.instant()))
                    .toList());

            assertThat(scanDuring(board, () -> {}).stream().toList())
                    .isNotEmpty()
                    .isEqualTo(board.stream().toList());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aReplacementDuringTheScanGivesNoMixture(boolean onRedis) {
        Leaderboard board = filled(onRedis);

        assertThatThrownBy(() -> scanDuring(board, () -> board.replaceWith(members("new", 200).stream())))
                .isInstanceOf(LeaderboardException.class)
                .hasMessageContaining("was replaced");
        assertThat(scanDuring(board, () -> {}).stream().map(RankEntry::member))
                .hasSize(200)
                .allMatch(member -> member.startsWith("new"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSplitOrADeletionDuringTheScanGivesNoPartOfTheRanking(boolean onRedis) {
        Leaderboard board = filled(onRedis);

        assertThatThrownBy(() ->
                        scanDuring(board, () -> BoardChange.of(board).shards(4).run()))
                .hasMessageContaining("split while it was being read");
        assertThatThrownBy(() -> scanDuring(board, board::delete)).isInstanceOf(LeaderboardException.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void membersThatMoveDuringTheScanAreThereOnce(boolean onRedis) {
        Leaderboard board = filled(onRedis);

        assertThat(scanDuring(board, () -> board.submitAll(members("m", 300))).stream()
                        .map(RankEntry::member))
                .hasSize(300)
                .doesNotHaveDuplicates();
    }

    @Test
    void aPurgeDuringTheScanGivesNoPartOfTheRanking() {
        MovableClock clock = new MovableClock(MONDAY.plusSeconds(60));
        Leaderboard board = define("days")
                .resets(DAILY)
                .retention(Duration.ofDays(1))
                .exactTop(10)
                .shards(2)
                .clock(clock)
                .build(memory);
        board.submitAll(members("m", 300));

        assertThatThrownBy(() -> scanDuring(board, () -> {
                    clock.advance(Duration.ofDays(3));
                    board.housekeeping().run();
                }))
                .hasMessageContaining("purged");
    }

    @Test
    void theEndOfAStepDuringTheScanGivesNoMixtureOfTwoWindows() {
        MovableClock clock = new MovableClock(MONDAY.plusSeconds(60));
        Leaderboard board = define("hot")
                .resets(Reset.rolling(Duration.ofHours(2), Duration.ofHours(1)))
                .shards(2)
                .clock(clock)
                .build(memory);
        board.submitAll(members("m", 300));
        clock.advance(Duration.ofHours(1));
        board.submitAll(
                members("m", 300).stream().map(late -> late.at(clock.instant())).toList());

        assertThatThrownBy(() -> scanDuring(board, () -> {
                    clock.advance(Duration.ofHours(1));
                    board.housekeeping().run();
                }))
                .hasMessageContaining("moved on while it was being read");
    }

    @Test
    void aHeapThatIsTooSmallIsRefusedBeforeTheScan() {
        Leaderboard board = filled(true);

        assertThatThrownBy(() -> BoardHandle.sortedInMemory(board.currentPeriod(), 32 * MIB, read -> {
                    throw new AssertionError("the scan has begun");
                }))
                .hasMessageContainingAll("300 members", "a heap of about 33 MiB, but this one has 32 MiB", "-Xmx41m");
    }
}
