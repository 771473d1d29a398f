package io.leaderboard.testkit.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.leaderboard.Aggregation;
import io.leaderboard.BoardChange;
import io.leaderboard.BoardCopy;
import io.leaderboard.Degradation;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardException;
import io.leaderboard.Progress;
import io.leaderboard.Reset;
import io.leaderboard.ShardRouter;
import io.leaderboard.Submission;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.testkit.Backups;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Backing up a board that is in use, and restoring it into an empty board or one that has been written since. */
abstract class BackupContract extends Topic {
    private static final Reset DAILY = Reset.daily(ZoneOffset.UTC);
    private static final Duration DAY = Duration.ofDays(1);

    BackupContract(StoreContract contract) {
        super(contract);
    }

    /** Returns a board that has lost all that {@code before} wrote, got what {@code after} wrote, and has then been restored twice. */
    private Leaderboard combined(
            LeaderboardBuilder definition, Consumer<Leaderboard> before, Consumer<Leaderboard> after) {
        Leaderboard first = build(definition);
        before.accept(first);
        byte[] backup = Backups.of(first);
        discard(first);
        Leaderboard board = build(definition);
        clock.advance(Duration.ofMinutes(1));
        after.accept(board);
        Backups.restore(backup, board);
        Progress again = Backups.restore(backup, board);
        assertThat(again.skipped()).isEqualTo(again.total());
        return board;
    }

    private static Consumer<Progress> once(Runnable action) {
        AtomicBoolean done = new AtomicBoolean();
        return progress -> {
            if (!done.getAndSet(true)) {
                action.run();
            }
        };
    }

    @Test
    void aRestoredBoardSaysThatItLacksLaterWritesAndPaysOnlyOnceThatIsAccepted() {
        List<String> paid = new ArrayList<>();
        Leaderboard source = build(define().resets(DAILY).onClose("pay", settlement -> {}));
        source.submit("ann", 1);
        clock.advance(DAY);
        source.housekeeping().run();
        source.submit("bob", 2);
        byte[] backup = Backups.of(source);
        clock.advance(DAY.multipliedBy(2));
        Leaderboard target = build(define().resets(DAILY)
                .shards(5)
                .onClose("pay", settlement -> paid.addAll(scores(settlement.period()))));

        assertThat(Backups.restore(backup, target).done()).isEqualTo(2);

        assertThat(target.top(1).degradations()).contains(Degradation.DATA_LOST);
        assertThatThrownBy(target.housekeeping()::run).hasMessageContaining("accept-loss");
        target.submit(Submission.of("cy", 3).at(NOW.plus(DAY)));
        target.housekeeping().forgetLostShards();
        target.housekeeping().run();
        assertThat(paid).containsExactly("cy=3", "bob=2");
        assertThat(scores(target.periodAt(NOW))).containsExactly("ann=1");
    }

    @Test
    void sumsAttemptsAndBansAreCombined() {
        Leaderboard board = combined(
                define().maxAttempts(3, DAILY).keepMetadata(),
                before -> {
                    before.submit("ann", 600);
                    before.submit(Submission.of("bob", 60).metadata("old"));
                    before.submit(Submission.of("cy", 1).metadata("old"));
                    before.submit("eve", 4);
                    before.submit("mal", 900);
                    before.ban("cheat");
                },
                after -> {
                    after.submit(Submission.of("bob", 1).metadata("new"));
                    after.submit("cy", 1);
                    after.submit("cheat", 5);
                    after.submit("eve", 3);
                    after.suspend("eve");
                    after.ban("mal");
                });

        assertThat(scores(board)).containsExactly("ann=600", "bob=61", "cy=2");
        assertThat(board.stream().map(entry -> entry.metadata().orElse(""))).containsExactly("", "new", "old");
        assertThat(entry(board, "bob").achievedAt()).isAfter(NOW.plusSeconds(59));
        assertThat(board.attemptsLeft("bob")).isOne();
        board.reinstate("eve");
        assertThat(score(board, "eve")).isEqualTo(7);
    }

    @Test
    void theBestOrTheLatestScoreHoldsAndTotalsCountOnlyThat() {
        Map.of(Aggregation.BEST, List.of("bob=9", "ann=7"), Aggregation.LATEST, List.of("bob=9", "ann=3"))
                .forEach((aggregation, today) -> {
                    clock.set(NOW);
                    LeaderboardBuilder definition =
                            define().aggregation(aggregation).resets(DAILY);
                    Leaderboard board = combined(
                            isExact() ? definition.totals(Reset.never()) : definition,
                            before -> before.submitAll(
                                    List.of(event("ann", 100, 0), Submission.of("ann", 7), Submission.of("bob", 2))),
                            after -> after.submitAll(List.of(Submission.of("ann", 3), Submission.of("bob", 9))));

                    assertThat(scores(board)).isEqualTo(today);
                    if (isExact()) {
                        assertThat(scores(board.view(Reset.never())))
                                .containsExactly("ann=" + (100 + score(board, "ann")), "bob=9");
                    }
                });
    }

    @Test
    void theStepsOfAWindowAreCombined() {
        Duration hour = Duration.ofHours(1);
        Leaderboard board = combined(
                define().resets(Reset.rolling(hour.multipliedBy(2), hour)),
                before -> before.submitAll(
                        List.of(Submission.of("ann", 100).at(NOW.minus(hour)), Submission.of("ann", 10))),
                after -> after.submit("ann", 1));

        assertThat(scores(board)).containsExactly("ann=111");
        clock.advance(hour);
        assertThat(scores(board)).containsExactly("ann=11");
    }

    @Test
    void decayingSumsAreCombined() {
        assumeTrue(isExact());
        Leaderboard board = combined(
                define().decimals(2).halfLife(Duration.ofMinutes(1)),
                before -> before.submit("ann", 100),
                after -> after.submit("ann", 1));

        assertThat(scores(board)).containsExactly("ann=51.00");
    }

    @Test
    void aRestoreThatDiesAtAnyStepCountsEachRowOnceWhenItIsRunAgain() {

        Leaderboard source = build(define().resets(DAILY).maxAttempts(2, DAILY));
        source.submit("ann", 5);
        source.partition("room").submit("bob", 7);
        byte[] backup = Backups.of(source);

        cutAtEachStep(
                () -> define().resets(DAILY).maxAttempts(2, DAILY),
                board -> {},
                board -> Backups.restore(backup, board),
                board -> {
                    Backups.restore(backup, board);
                    assertThat(BoardCopy.from(source).to(board).verify()).isEmpty();
                    board.currentPeriod().close();
                });
    }

    @Test
    void aBoardThatIsSplitAndWrittenDuringItsRestoreGetsEveryRowOnce() {
        Leaderboard source = filled(define().shards(3), 2_100);
        Leaderboard target = board();

        Backups.restore(Backups.of(source), target, once(() -> {
            BoardChange.of(target).shards(2).run();
            target.submitAll(IntStream.rangeClosed(1, 2_100)
                    .mapToObj(i -> event("m" + i, i, 0))
                    .toList());
        }));

        assertThat(target.stream())
                .hasSize(2_100)
                .allMatch(entry -> entry.score().longValue() == 2_101);
    }

    @Test
    void whatHappensDuringABackupLeavesNoRowOutAndBringsNoneTwice() {
        List<Consumer<Leaderboard>> changes = List.of(
                board -> BoardChange.of(board).shards(4).run(),
                board -> board.replaceWith(Stream.of(Submission.of("ann", 1), Submission.of("bob", 2))),
                board -> {
                    board.submitAll(IntStream.rangeClosed(1, 20)
                            .mapToObj(i -> Submission.of("m" + i, 1))
                            .toList());
                    board.currentPeriod().close();
                },
                board -> {
                    board.reinstate("m1");
                    IntStream.rangeClosed(2, 9).forEach(i -> board.suspend("m" + i));
                });
        for (Consumer<Leaderboard> change : changes) {
            Leaderboard source = filled(define().shards(2), 2_300);
            source.suspend("m1");
            Leaderboard target = board();

            Backups.restore(Backups.of(source, once(() -> change.accept(source))), target);

            for (Leaderboard each : List.of(source, target)) {
                IntStream.rangeClosed(1, 9).forEach(i -> each.reinstate("m" + i));
            }
            assertThat(entries(target)).isEqualTo(entries(source));
        }
    }

    @Test
    void aFileThatIsCutShortOrDamagedIsRefusedBeforeAnyWrite() {
        byte[] backup = Backups.of(filled(define(), 50));
        Leaderboard target = board();

        for (int at = 0; at < backup.length; at += 7) {
            byte[] cut = Arrays.copyOf(backup, at);
            byte[] damaged = backup.clone();
            damaged[at] ^= 4;
            for (byte[] bad : List.of(cut, damaged)) {
                assertThatThrownBy(() -> Backups.restore(bad, target))
                        .isInstanceOf(LeaderboardException.class)
                        .hasMessageContaining(
                                at == 0 && bad.length == 0
                                        ? "empty"
                                        : at < 19 ? "does not begin" : "cut short or damaged");
            }
        }
        backup[19] = 2;
        assertThatThrownBy(() -> Backups.restore(backup, target)).hasMessageContaining("version 2");
        assertThatThrownBy(() -> Backups.restore("rank,member,score\n1,ann,5\n".getBytes(UTF_8), target))
                .hasMessageContaining("does not begin");

        assertThat(target.top(1).degradations()).isEmpty();
        assertThat(target.size()).isZero();
    }

    @Test
    void aBoardWhoseScoresMightCountTwiceIsRefused() {
        LeaderboardBuilder definition = define();
        Leaderboard board = build(definition);
        board.submit(Submission.of("ann", 5).id("order"));
        byte[] first = Backups.of(board);
        byte[] second = Backups.of(board);
        BoardChange.of(board).shards(2).run();

        assertThatThrownBy(() -> Backups.restore(first, board)).hasMessageContaining("has not lost everything");
        assertThatThrownBy(() -> Backups.restore(first, filled(define(), 1)))
                .hasMessageContaining("the backup is of board");
        assertThatThrownBy(() -> Backups.restore(first, build(define().aggregation(Aggregation.BEST))))
                .hasMessageContaining("aggregation");
        assertThat(scores(board)).containsExactly("ann=5");

        board.delete();
        Leaderboard sentAgain = build(definition);
        sentAgain.submit(Submission.of("ann", 5).id("order"));
        assertThatThrownBy(() -> Backups.restore(first, sentAgain)).hasMessageContaining("sent to it again");

        sentAgain.delete();
        Leaderboard restored = build(definition);
        Backups.restore(first, restored);
        assertThatThrownBy(() -> Backups.restore(second, restored)).hasMessageContaining("another backup");
        assertThat(scores(restored)).containsExactly("ann=5");
    }

    @Test
    void aBoardThatWasDeletedGetsItsSettlementKeysBack() {
        List<String> keys = new ArrayList<>();
        LeaderboardBuilder definition =
                define("steps").resets(DAILY).onClose("pay", settlement -> keys.add(settlement.key()));
        Leaderboard board = combined(definition, before -> before.submit("ann", 1), after -> {});
        clock.advance(DAY);

        board.housekeeping().forgetLostShards();
        board.housekeeping().run();

        assertThat(keys).containsExactly("steps//day:2025-06-01/pay");
    }

    @Test
    void partitionsThatAreDeletedDuringABackupAreLeftOut() {
        Leaderboard source = build(define().shards(2));
        source.partition("a")
                .submitAll(IntStream.range(0, 2_300)
                        .mapToObj(i -> Submission.of("m" + i, 1))
                        .toList());
        Stream.of("b", "c").forEach(room -> source.partition(room).submit("ann", 1));
        byte[] backup = Backups.of(
                source,
                once(() -> Stream.of("a", "b")
                        .forEach(room -> source.partition(room).delete())));
        Leaderboard target = board();

        Backups.restore(backup, target);

        assertThat(BoardHandle.behind(target).board().partitionNames()).containsExactly("c");
        assertThat(scores(target.partition("c"))).containsExactly("ann=1");
    }

    @Test
    void aSumThatHasComeBackToZeroPushesNobodyOffACappedBoard() {
        Leaderboard source = build(define().keepBest(1).shards(2));
        List<String> apart = IntStream.range(0, 9)
                .mapToObj(i -> "m" + i)
                .collect(Collectors.toMap(ShardRouter.of(2)::shardOf, id -> id, (first, later) -> first, TreeMap::new))
                .values()
                .stream()
                .toList();
        source.submit(event(apart.get(0), 0, 1));
        source.submitAll(List.of(event(apart.get(1), 5, 2), event(apart.get(1), -5, 3)));
        Leaderboard target = build(define().keepBest(1));

        Backups.restore(Backups.of(source), target);

        assertThat(entries(target)).isEqualTo(entries(source));
    }
}
