package io.leaderboard.bench.mirror;

import static io.leaderboard.bench.report.Table.number;

import io.leaderboard.Freshness;
import io.leaderboard.Leaderboard;
import io.leaderboard.RankPage;
import io.leaderboard.bench.clients.JedisPeer;
import io.leaderboard.bench.clients.LettucePeer;
import io.leaderboard.bench.clients.Library;
import io.leaderboard.bench.clients.Scoreboard;
import io.leaderboard.bench.data.Members;
import io.leaderboard.bench.report.Spread;
import io.leaderboard.bench.report.Table;
import io.leaderboard.cache.BoardMirror;
import io.leaderboard.testkit.Await;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/** The rows on reads. */
record Reading(Setup setup, Boards boards, BoardMirror mirror) {
    private static final int IN_FLIGHT = 1_000;
    private static final int FRIENDS = 500;
    private static final int SCHEDULED_PER_SECOND = 200_000;
    private static final int REQUESTS_PER_WRITE = 20;

    /** In its turn, each contender's own data gets the writes. */
    void ownRanks() {
        String key = setup.sortedSet(boards.members());
        Scoreboard jedis = new JedisPeer(setup.jedis, key);
        Scoreboard lettuce = new LettucePeer(setup.lettuce, key);
        DoubleSupplier own = () -> setup.rate(2, random -> {
            for (int i = 0; i < IN_FLIGHT; i++) {
                pageWithOwnRank(random);
            }
            return IN_FLIGHT;
        });
        DoubleSupplier[] peers = Stream.of(jedis, lettuce)
                .<DoubleSupplier>map(peer -> () -> setup.rate(
                        2,
                        random -> peer.entriesWithPages(anyMembers(IN_FLIGHT, random))
                                .size()))
                .toArray(DoubleSupplier[]::new);
        addRate("A page with an exact own rank, no writes", setup.compare(own, peers[0], peers[1]));
        addRate(
                "The same under 10,000 writes a second",
                setup.compare(
                        () -> Writes.to(boards).during(own),
                        underWrites(jedis, peers[0]),
                        underWrites(jedis, peers[1])));
    }

    void friends() {
        JedisPeer peer = new JedisPeer(setup.jedis, setup.sortedSet(boards.members()));
        Scoreboard own = new Library(mirror.board());
        int count = Math.min(FRIENDS, boards.members());
        List<List<Double>> rates = setup.compare(
                () -> setup.rate(
                        1,
                        random -> own.among(boards.someMembers(count, random)).size() / count),
                () -> setup.rate(
                        1,
                        random -> peer.amongInOneCommand(boards.someMembers(count, random))
                                        .size()
                                / count));
        setup.report.add(
                "500 friends",
                Setup.median(rates.get(0)) + "/s",
                "`ZMSCORE` " + Setup.median(rates.get(1)) + "/s: " + Setup.ratio(rates.get(0), rates.get(1)));
    }

    /** Each load runs once to warm up, because the two ways to write make the JIT compile again. */
    void onASchedule() {
        for (Table report : List.of(new Table("", "", ""), setup.report)) {
            schedule(boards.ofReader(), report, "200,000 requests a second, 5% of them writes to the plain board");
            schedule(mirror.board(), report, "The same with writes through the mirror's board");
        }
    }

    /** One thread makes the requests, and times each from when it was due. */
    private void schedule(Leaderboard written, Table report, String title) {
        Histogram reads = new Histogram(2);
        Histogram writes = new ConcurrentHistogram(2);
        AtomicLong failed = new AtomicLong();
        SplittableRandom random = new SplittableRandom();
        long total = setup.turn.toMillis() * SCHEDULED_PER_SECOND / 100;
        long start = System.nanoTime();
        for (long sent = 0; sent < total; sent++) {
            long due = start + sent * 1_000_000_000L / SCHEDULED_PER_SECOND;
            while (System.nanoTime() - due < 0) {
                LockSupport.parkNanos(200_000);
            }
            if (sent % REQUESTS_PER_WRITE == 0) {
                written.async()
                        .submit(boards.anyWrite(random))
                        .thenApply(Members::applied)
                        .whenComplete((result, failure) -> {
                            failed.addAndGet(failure == null ? 0 : 1);
                            writes.recordValue(System.nanoTime() - due);
                        });
            } else {
                pageWithOwnRank(random);
                reads.recordValue(System.nanoTime() - due);
            }
        }
        Await.until("every write has ended", () -> reads.getTotalCount() + writes.getTotalCount() == total);
        report.add(
                title,
                "p99 of reads " + millis(reads, 99),
                "p50 " + millis(reads, 50) + "; writes: p50 " + millis(writes, 50) + ", p99 " + millis(writes, 99)
                        + ", " + failed + " failed");
    }

    static String millis(Histogram nanos, int percentile) {
        return number((double) nanos.getValueAtPercentile(percentile) / 1e6) + " ms";
    }

    private void pageWithOwnRank(SplittableRandom random) {
        RankPage page = mirror.board().page(1, 20, boards.anyMember(random));
        if (page.ownEntry().orElseThrow().rankMargin() != 0
                || page.entries().size() != 20
                || page.freshness() != Freshness.FRESH) {
            throw new IllegalStateException(
                    "a page was " + page.freshness() + ", with the own entry " + page.ownEntry());
        }
    }

    private DoubleSupplier underWrites(Scoreboard written, DoubleSupplier work) {
        return () -> new Writes((random, count) -> written.addAll(anyMembers(count, random), 1)).during(work);
    }

    private List<String> anyMembers(int count, SplittableRandom random) {
        return Stream.generate(() -> boards.anyMember(random)).limit(count).toList();
    }

    private void addRate(String title, List<List<Double>> rates) {
        int best = Spread.of(rates.get(1)).median() >= Spread.of(rates.get(2)).median() ? 1 : 2;
        setup.report.add(
                title,
                Setup.median(rates.get(0)) + "/s",
                (best == 1 ? "Jedis " : "Lettuce ") + Setup.median(rates.get(best)) + "/s: "
                        + Setup.ratio(rates.get(0), rates.get(best)));
    }
}
