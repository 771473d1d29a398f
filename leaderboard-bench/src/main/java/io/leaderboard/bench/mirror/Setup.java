package io.leaderboard.bench.mirror;

import static io.leaderboard.bench.report.Table.number;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.bench.clients.JedisPeer;
import io.leaderboard.bench.data.Members;
import io.leaderboard.bench.report.Output;
import io.leaderboard.bench.report.Probe;
import io.leaderboard.bench.report.Spread;
import io.leaderboard.bench.report.Table;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.function.DoubleSupplier;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import redis.clients.jedis.RedisClient;

/** The clients of one run, its rounds and its report. */
final class Setup implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofMinutes(10);
    private static final int WARM_UP = 2;

    final Probe probe;
    final RedisClient jedis;
    final io.lettuce.core.RedisClient lettuce;
    final int rounds;
    final Duration turn;
    final Table report;
    private final RedisStore writers;
    private final RedisStore readers;

    Setup(String uri, int rounds, Duration turn, Table report) {
        this.rounds = rounds;
        this.turn = turn;
        this.report = report;
        probe = new Probe(uri);
        jedis = JedisPeer.connect(uri);
        lettuce = io.lettuce.core.RedisClient.create(uri);
        writers = RedisStore.connect(uri);
        readers = RedisStore.connect(uri);
    }

    Boards fill(String name, int members) {
        Output.progress("Filling " + name);
        LeaderboardBuilder definition =
                Leaderboard.builder(name).shards(10).exactTop(members / 100).manualHousekeeping();
        Boards boards = new Boards(definition.build(writers), definition.build(readers), members);
        Members.fill(boards.ofWriter(), 0, members);
        return boards;
    }

    /** Returns the key of a plain sorted set of the same members. */
    String sortedSet(int members) {
        String key = "plain";
        if (!jedis.exists(key)) {
            Members.inBatches(
                    0,
                    members,
                    indexes -> jedis.zadd(key, indexes.boxed().collect(Collectors.toMap(Members::id, index ->
                            (double) Members.score(index)))));
        }
        return key;
    }

    /** Lets the contenders take turns, and returns each one's figures. */
    List<List<Double>> compare(DoubleSupplier... contenders) {
        List<List<Double>> figures = Stream.of(contenders)
                .<List<Double>>map(any -> new ArrayList<>())
                .toList();
        for (int round = 0; round < WARM_UP + rounds; round++) {
            for (int i = 0; i < contenders.length; i++) {
                int next = (round + i) % contenders.length;
                figures.get(next).add(contenders[next].getAsDouble());
            }
        }
        return figures.stream().map(own -> own.subList(WARM_UP, own.size())).toList();
    }

    /** Repeats some work for a turn, and returns the requests a second. The work says how many it has made. */
    double rate(int threads, ToIntFunction<SplittableRandom> work) {
        DoubleAdder requests = new DoubleAdder();
        long start = System.nanoTime();
        Threads.run(threads, thread -> {
            SplittableRandom random = new SplittableRandom();
            while (System.nanoTime() - start < turn.toNanos()) {
                requests.add(work.applyAsInt(random));
            }
        });
        return requests.sum() * 1e9 / (double) (System.nanoTime() - start);
    }

    static String ratio(List<Double> dividends, List<Double> divisors) {
        Spread ratio = Spread.ofRatios(dividends, divisors);
        return number(ratio.median()) + "×, " + number(ratio.low()) + " to " + number(ratio.high());
    }

    static String median(List<Double> figures) {
        return number(Spread.of(figures).median());
    }

    @Override
    public void close() {
        readers.close();
        writers.close();
        lettuce.shutdown();
        jedis.close();
        probe.close();
    }
}
