package io.leaderboard.redis;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.DefinitionConflictException;
import io.leaderboard.Degradation;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardException;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Outcome;
import io.leaderboard.RankEntry;
import io.leaderboard.Reset;
import io.leaderboard.Settlement;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.archive.DailyBoards;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/**
 * Three instances that write to a daily board and its rooms and keep its house, all the time, on default settings. The last
 * has no handler. Each settlement is compared with the writes that had been acknowledged by then, and in the end with all.
 */
final class RewardWorkload implements AutoCloseable {
    private static final List<String> PARTITIONS = List.of("", "", "red", "blue");

    private record Ranking(String partition, Instant day) {}

    private record Payment(String key, Set<String> members) {}

    private final MovableClock clock = new MovableClock(DailyBoards.FIRST_DAY);
    private final List<RedisStore> stores = new ArrayList<>();
    private final List<Leaderboard> boards = new ArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<CompletableFuture<Void>> work = new ArrayList<>();

    // Each member is written once, and its name is its number.
    private final AtomicLong members = new AtomicLong();
    private final AtomicLong writes = new AtomicLong();
    private final Map<Ranking, Set<String>> acknowledged = new ConcurrentHashMap<>();
    private final Map<Ranking, List<Payment>> payments = new ConcurrentHashMap<>();
    private final ReadWriteLock writing = new ReentrantReadWriteLock(true);
    private volatile String lastProblem = "none";
    private volatile boolean stopped;

    RewardWorkload(String uri) {
        for (int instance = 0; instance < 3; instance++) {
            LeaderboardBuilder builder = Leaderboard.builder("race")
                    .shards(3)
                    .resets(Reset.daily(ZoneOffset.UTC))
                    .closeAfter(Duration.ofMinutes(1))
                    .lease(Duration.ofSeconds(5))
                    .clock(clock)
                    .manualHousekeeping();
            if (instance < 2) {
                builder.onClose("rewards", this::pay);
            }
            stores.add(RedisStore.connect(uri));
            boards.add(builder.build(stores.get(instance)));
        }
        for (Leaderboard board : boards) {
            repeat(2, () -> write(board));
            repeat(50, () -> board.housekeeping().run());
        }
    }

    /** Waits until more writes have been acknowledged. */
    void play() {
        long enough = writes.get() + 30;
        await("writes are acknowledged", () -> writes.get() >= enough);
    }

    void endTheDay() {
        clock.advance(DailyBoards.DAY);
    }

    /** Ends the day, and waits until it and all earlier ones are paid. */
    void endTheDayAndAwaitRewards() {
        Set<Ranking> owed = Set.copyOf(acknowledged.keySet());
        endTheDay();
        await("the days are paid", () -> payments.keySet().containsAll(owed));
    }

    /** Does what the manual asks of an operator after a loss: sends the events again, and then accepts the loss. */
    void repair() {
        await("the loss is noticed", () -> showsLoss(boards.get(0)));
        writing.writeLock().lock();
        try {
            acknowledged.forEach((ranking, ids) -> {
                if (!payments.containsKey(ranking)) {
                    List<Submission> events =
                            ids.stream().map(id -> event(id, ranking.day)).toList();
                    await(
                            "the events are sent again",
                            () -> in(boards.get(0), ranking.partition).submitAll(events).stream()
                                    .allMatch(RewardWorkload::isRepaired));
                }
            });
            boards.get(0).housekeeping().forgetLostShards();
        } finally {
            writing.writeLock().unlock();
        }
    }

    void awaitProtection() {
        await(
                "every store waits for a replica",
                () -> stores.stream()
                        .allMatch(store -> store.unprotectedPrimaries().isEmpty()));
    }

    boolean showsLoss() {
        return boards.stream().anyMatch(this::showsLoss);
    }

    /** Stops, and returns what is wrong with the payments. */
    List<String> finish() {
        stopped = true;
        work.forEach(CompletableFuture::join);
        List<String> wrong = new ArrayList<>();
        payments.forEach((ranking, made) -> {
            if (made.stream().map(Payment::key).distinct().count() > 1) {
                wrong.add(ranking + " was paid under several keys");
            }
            if (!made.stream()
                    .allMatch(payment -> payment.members.containsAll(acknowledged.getOrDefault(ranking, Set.of())))) {
                wrong.add(ranking + " was paid without an acknowledged write");
            }
        });
        return wrong;
    }

    private boolean showsLoss(Leaderboard board) {
        try {
            return board.top(1).degradations().contains(Degradation.DATA_LOST);
        } catch (StoreException e) {
            lastProblem = e.toString();
            return false;
        }
    }

    private void await(String what, BooleanSupplier condition) {
        try {
            Await.until(what, () -> condition.getAsBoolean() || work.stream().anyMatch(CompletableFuture::isDone));
        } catch (AssertionError gaveUp) {
            throw new AssertionError(gaveUp.getMessage() + "; the last refusal or failure: " + lastProblem, gaveUp);
        }
        // A thread ends early only by throwing.
        work.stream().filter(CompletableFuture::isDone).forEach(CompletableFuture::join);
    }

    private void write(Leaderboard board) {
        writing.readLock().lock();
        try {
            long number = members.incrementAndGet();
            Ranking ranking = new Ranking(PARTITIONS.get((int) (number % PARTITIONS.size())), clock.instant());
            SubmitResult result = in(board, ranking.partition).submit(event(Long.toString(number), ranking.day));
            if (result.outcome() == Outcome.APPLIED) {
                acknowledged
                        .computeIfAbsent(ranking, ignored -> ConcurrentHashMap.newKeySet())
                        .add(result.member());
                writes.incrementAndGet();
            } else {
                lastProblem = result.toString();
            }
        } finally {
            writing.readLock().unlock();
        }
    }

    private static boolean isRepaired(SubmitResult result) {
        if (result.rejection().isPresent()) {
            throw new IllegalStateException("an unpaid day refuses its repair: " + result);
        }
        return result.failure().isEmpty();
    }

    private static Submission event(String member, Instant day) {
        return Submission.of(member, 1).at(day).id(member);
    }

    private static Leaderboard in(Leaderboard board, String partition) {
        return partition.isEmpty() ? board : board.partition(partition);
    }

    private void pay(Settlement settlement) {
        Set<String> standings = settlement.standings().map(RankEntry::member).collect(Collectors.toSet());
        Instant noon = settlement.period().start().plus(Duration.ofHours(12));
        payments.computeIfAbsent(
                        new Ranking(settlement.partition().orElse(""), noon), ignored -> new CopyOnWriteArrayList<>())
                .add(new Payment(settlement.key(), standings));
    }

    /** A call may fail during a fault, but nobody has deleted the board or changed its settings. */
    private void repeat(long pauseMillis, Runnable call) {
        work.add(CompletableFuture.runAsync(
                () -> {
                    while (!stopped) {
                        try {
                            call.run();
                        } catch (BoardDeletedException | DefinitionConflictException wrong) {
                            throw wrong;
                        } catch (LeaderboardException allowed) {
                            lastProblem = allowed.toString();
                        }
                        LockSupport.parkNanos(Duration.ofMillis(pauseMillis).toNanos());
                    }
                },
                threads));
    }

    @Override
    public void close() {
        stopped = true;
        stores.forEach(LeaderboardStore::close);
        threads.shutdownNow();
    }
}
