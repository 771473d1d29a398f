package io.leaderboard.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.BoardPeriod;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardException;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Outcome;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.Ranking;
import io.leaderboard.Reset;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.StoreException;
import io.leaderboard.StoreException.Reason;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.redis.WriteHistory.Verdict;
import io.leaderboard.redis.WriteHistory.Write;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded writers and readers on one board, through two stores, who note in a {@link WriteHistory} what they are told. */
final class Workload implements AutoCloseable {
    static final long SEED = Long.getLong("leaderboard.seed", 1);
    static final String PREFIX = "lb";

    private static final int STORES = 2;
    private static final int WRITERS = 6;
    private static final int READERS = 2;
    private static final Reset DAILY = Reset.daily(ZoneOffset.UTC);

    private record Session(LeaderboardStore store, Leaderboard board, AtomicLong acknowledged, AtomicLong reads) {}

    final MovableClock clock = new MovableClock(Instant.parse("2025-06-01T12:00:00Z"));

    private final Leftovers leftovers = new Leftovers();
    private final WriteHistory history = new WriteHistory();
    private final AtomicReferenceArray<Session> sessions = new AtomicReferenceArray<>(STORES);
    private final Map<Reason, Long> failures = new ConcurrentHashMap<>();
    private final List<Thread> threads = new ArrayList<>();
    private final RedisStoreBuilder stores;
    private final String uri;
    private final LeaderboardBuilder definition;
    private final ReadWriteLock turns = new ReentrantReadWriteLock(true);
    private final MirrorCheck mirror;
    private final Refunds refunds = new Refunds();
    private volatile boolean isGame;
    private volatile boolean running = true;

    Workload(RedisStoreBuilder stores, String uri, ScoreEncoding encoding) {
        this(stores, uri, Leaderboard.builder("steps").encoding(encoding));
    }

    Workload(RedisStoreBuilder stores, String uri, LeaderboardBuilder board) {
        this.stores = stores;
        this.uri = uri;
        definition = board.shards(3)
                .resets(Reset.never(), DAILY)
                .eventIdRetention(Duration.ofHours(1))
                .clock(clock)
                .manualHousekeeping();
        for (int i = 0; i < STORES; i++) {
            open(i);
        }
        LeaderboardStore ofMirror = stores.connect(uri);
        mirror = new MirrorCheck(ofMirror, definition.build(ofMirror));
        SplittableRandom seeds = new SplittableRandom(SEED);
        for (int i = 0; i < WRITERS + READERS; i++) {
            start(i % STORES, seeds.split(), i < WRITERS ? this::write : this::read);
        }
        if (isGame) {
            start(0, seeds.split(), (session, random) -> {
                if (!refunds.step(session.board)) {
                    pause();
                }
            });
        }
    }

    /** Waits until each store has had more writes acknowledged and more reads answered. */
    void awaitProgress() {
        for (int i = 0; i < STORES; i++) {
            Session session = sessions.get(i);
            long writes = session.acknowledged.get() + 200;
            long reads = session.reads.get() + 5;
            Await.until("the store works", () -> session.acknowledged.get() >= writes && session.reads.get() >= reads);
        }
    }

    /** Holds the callers back while it compares a mirror with the store. */
    void compareMirror() {
        turns.writeLock().lock();
        try {
            mirror.compare();
        } finally {
            turns.writeLock().unlock();
        }
    }

    /** Causes a fault, and waits until a write has failed of it. */
    void awaitFailure(Reason reason, Runnable fault) {
        long before = failures.getOrDefault(reason, 0L);
        fault.run();
        Await.until("a write fails with " + reason, () -> failures.getOrDefault(reason, 0L) > before);
    }

    Leaderboard build(LeaderboardStore store) {
        return definition.build(store);
    }

    void interrupt() {
        threads.forEach(Thread::interrupt);
    }

    /** Closes a store under its callers. */
    void closeStore(int index) {
        sessions.get(index).store.close();
    }

    void open(int index) {
        Await.until("a store opens", () -> {
            LeaderboardStore store = null;
            try {
                store = stores.connect(uri);
                Leaderboard board = definition.build(store);
                isGame = BoardHandle.behind(board).board().state().rules().metadata();
                sessions.set(index, new Session(store, board, new AtomicLong(), new AtomicLong()));
                return true;
            } catch (StoreException e) {
                if (store != null) {
                    store.close();
                }
                assertThat(e.reason()).as(e.getMessage()).isEqualTo(Reason.UNAVAILABLE);
                return false;
            }
        });
    }

    /**
     * Stops, checks the keys and that nothing is left open, and returns the verdict on the history.
     *
     * @param primaries the servers that hold the board now
     * @param others any more that are up
     */
    Verdict finish(List<RedisServer> primaries, RedisServer... others) {
        if (running) {
            compareMirror();
        }
        stop();
        leftovers.awaitNone(Stream.concat(primaries.stream(), Stream.of(others)).toList());
        try (StoredKeys stored = new StoredKeys(primaries);
                LeaderboardStore store = RedisStore.builder()
                        .timeout(Duration.ofSeconds(60))
                        .connect(primaries.get(0).uri())) {
            stored.check(PREFIX);
            Leaderboard board = definition.build(store);
            // After a jump back, the clock may be before a day that has scores, and such a day cannot be closed.
            board.view(DAILY).periods().stream()
                    .map(BoardPeriod::start)
                    .filter(start -> start.isAfter(clock.instant()))
                    .forEach(start -> clock.advance(Duration.between(clock.instant(), start)));
            // Closing puts every member of a board with an exact top in order.
            board.view(DAILY).periods().forEach(BoardPeriod::close);
            board.periods().forEach(BoardPeriod::close);
            stored.check(PREFIX);
            Map<String, Long> scores = scores(board);
            Map<String, Long> overDays = new HashMap<>();
            board.view(DAILY)
                    .periods()
                    .forEach(day -> scores(day).forEach((member, score) -> overDays.merge(member, score, Long::sum)));
            if (!overDays.equals(scores)) {
                history.violation("the days do not add up to the all-time ranking");
            }
            if (isGame) {
                board.stream().forEach(entry -> history.game(entry, board.attemptsLeft(entry.member())));
                scores.forEach((member, score) -> history.log(member, score, board.submissions(member)));
                refunds.check(board);
            }
            return history.check(scores);
        }
    }

    /** Fails unless every promise held, apart from that against loss. */
    static void assertSound(String run, Verdict verdict) {
        System.out.printf(
                "%s, seed %d: %d acknowledged, %d of them lost, %d surely not applied, %d may have applied%n",
                run, SEED, verdict.acknowledged(), verdict.lost(), verdict.refused(), verdict.unknown());
        assertThat(verdict.violations().stream().limit(10)).as("seed %d", SEED).isEmpty();
    }

    static void assertSoundAndComplete(String run, Verdict verdict) {
        assertSound(run, verdict);
        assertThat(verdict.lost())
                .as("acknowledged writes that are lost, seed %d", SEED)
                .isZero();
        assertThat(verdict.unseen())
                .as("reads that missed a write, seed %d", SEED)
                .isZero();
    }

    @Override
    public void close() {
        stop();
    }

    void stop() {
        running = false;
        Await.until("every call has ended", () -> threads.stream().noneMatch(Thread::isAlive));
        mirror.close();
        for (int i = 0; i < STORES; i++) {
            closeStore(i);
        }
    }

    private void start(int store, SplittableRandom random, BiConsumer<Session, SplittableRandom> step) {
        Thread thread = new Thread(
                () -> {
                    while (running) {
                        turns.readLock().lock();
                        try {
                            Thread.interrupted();
                            step.accept(sessions.get(store), random);
                        } finally {
                            turns.readLock().unlock();
                        }
                    }
                },
                "workload");
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((ended, e) -> history.violation("a caller got " + e));
        threads.add(thread);
        thread.start();
    }

    private void write(Session session, SplittableRandom random) {
        List<Write> writes = Stream.generate(history::next)
                .limit(random.nextInt(4) == 0 ? 1 + random.nextInt(20) : 1)
                .toList();
        boolean acknowledged;
        if (writes.size() > 1) {
            acknowledged = random.nextBoolean() ? submitAll(session, writes) : submitAsync(session, writes);
        } else if (random.nextBoolean()) {
            acknowledged = submit(session, writes.get(0), submission(writes.get(0)));
        } else {
            Write write = writes.get(0);
            Submission withId = submission(write).id("e" + write.amount());
            acknowledged = false;
            for (int attempt = 0; attempt < 3 && !acknowledged; attempt++) {
                acknowledged = submit(session, write, withId);
            }
        }
        if (!acknowledged) {
            pause();
        }
    }

    private boolean submit(Session session, Write write, Submission submission) {
        try {
            return note(session, write, session.board.submit(submission));
        } catch (LeaderboardException e) {
            return note(write, e);
        }
    }

    private boolean submitAll(Session session, List<Write> writes) {
        boolean all = true;
        try {
            List<SubmitResult> results = session.board.submitAll(
                    writes.stream().map(this::submission).toList());
            for (int i = 0; i < writes.size(); i++) {
                all &= note(session, writes.get(i), results.get(i));
            }
            return all;
        } catch (LeaderboardException e) {
            writes.forEach(write -> note(write, e));
            return false;
        }
    }

    private boolean submitAsync(Session session, List<Write> writes) {
        List<CompletableFuture<Boolean>> ends = writes.stream()
                .map(write -> session.board
                        .async()
                        .submit(submission(write))
                        .handle((result, failure) -> failure == null
                                ? note(session, write, result)
                                : note(write, (LeaderboardException) Futures.unwrap(failure)))
                        .toCompletableFuture())
                .toList();
        return !Futures.all(ends).join().contains(false);
    }

    /** Returns whether the write is acknowledged. */
    private boolean note(Session session, Write write, SubmitResult result) {
        if (result.failure().isPresent()) {
            return note(write, result.failure().get());
        }
        if (result.outcome() != Outcome.APPLIED
                && !(result.outcome() == Outcome.DUPLICATE && history.isUnknown(write))) {
            history.violation(write + " ended with " + result);
        }
        history.acknowledged(write, result.score().orElseThrow().longValue());
        session.acknowledged.incrementAndGet();
        return true;
    }

    private boolean note(Write write, LeaderboardException failure) {
        if (failure.mayHaveApplied()) {
            history.mayHaveApplied(write);
        }
        if (failure instanceof StoreException known && known.reason() != Reason.REFUSED) {
            failures.merge(known.reason(), 1L, Long::sum);
        } else {
            history.violation(write + " failed with " + failure);
        }
        return false;
    }

    private void read(Session session, SplittableRandom random) {
        Leaderboard board = session.board;
        String member = history.recentMember(random.nextInt(100));
        long promised = history.promised(member);
        try {
            switch (random.nextInt(5)) {
                case 0 -> history.page(board.top(1 + random.nextInt(50)).entries());
                case 1 -> history.page(board.page(1 + random.nextInt(20), 25).entries());
                case 2 -> history.read(member, promised, scoreOf(member, board.entry(member).stream()));
                case 3 -> history.read(member, promised, scoreOf(member, board.among(List.of(member)).stream()));
                default -> {
                    RankPage around = board.around(member, 10, 10);
                    history.page(around.entries());
                    if (around.degradations().isEmpty()) {
                        history.read(member, promised, scoreOf(member, around.entries().stream()));
                    }
                }
            }
            session.reads.incrementAndGet();
        } catch (StoreException e) {
            if (e.mayHaveApplied() || e.reason() == Reason.REFUSED) {
                history.violation("a read failed with " + e);
            }
            pause();
        }
    }

    private static long scoreOf(String member, Stream<RankEntry> entries) {
        return entries.filter(entry -> entry.member().equals(member))
                .mapToLong(entry -> entry.score().longValue())
                .sum();
    }

    private Submission submission(Write write) {
        return Submission.of(write.member(), write.amount()).metadata(isGame ? Long.toString(write.amount()) : "");
    }

    private static Map<String, Long> scores(Ranking ranking) {
        return ranking.stream()
                .collect(Collectors.toMap(
                        RankEntry::member, entry -> entry.score().longValue()));
    }

    /** A refusal can be immediate, and callers that spin would starve the server. */
    private static void pause() {
        LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
    }
}
