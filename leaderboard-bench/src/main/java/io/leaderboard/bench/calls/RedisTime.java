package io.leaderboard.bench.calls;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.Leaderboard;
import io.leaderboard.Submission;
import io.leaderboard.bench.clients.Library;
import io.leaderboard.bench.data.Members;
import io.leaderboard.bench.report.Goal;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import redis.clients.jedis.Pipeline;

/** The rows that measure Redis's time. */
record RedisTime(Fixture fixture, Rounds rounds, Tables tables) {
    private static final int BATCH = 1_000;

    void againstStraightScript(String id, Variant variant, boolean withIds, int size) {
        Leaderboard board = fixture.board(variant, size);
        Writes writes = new Writes(board, variant, size, withIds);
        Contender library = Contender.library(board, variant);
        Contender straight = new StraightScript(fixture, board, variant);
        Rounds.Results<Cost> costs = rounds.compare(
                () -> scriptCost(() -> writes.writeAny(library)), () -> scriptCost(() -> writes.writeAny(straight)));
        writes.check(library, straight);
        tables.addLoneCall(id, "straight script", costs, Goal.atMost(1.3));
    }

    void againstPlainSum(String id, Variant variant, boolean withIds, int size) {
        Leaderboard board = fixture.board(variant, size);
        Leaderboard plain = fixture.board(Variant.SUM, size);
        Writes writes = new Writes(board, variant, size, withIds);
        Writes plainWrites = new Writes(plain, Variant.SUM, size, /* withIds= */ false);
        Contender library = Contender.library(board, variant);
        Contender sum = Contender.library(plain, Variant.SUM);
        Rounds.Results<Cost> costs = rounds.compare(
                () -> scriptCost(() -> writes.writeAny(library)), () -> scriptCost(() -> plainWrites.writeAny(sum)));
        writes.check(library);
        tables.addFeature(id, costs);
    }

    void entry(String id, int size) {
        Library library = new Library(fixture.board(Variant.SUM, size));
        byte[] key = fixture.sortedSet(size).getBytes(UTF_8);
        Rounds.Results<Cost> costs = rounds.compare(
                () -> scriptCost(() -> library.entry(anyMember(size))),
                () -> Cost.of(
                        fixture.jedis,
                        rounds,
                        "zrevrank",
                        () -> fixture.lettuce.zrevrank(key, anyMember(size).getBytes(UTF_8))));
        tables.addLoneCall(id, "`ZREVRANK`", costs, Goal.atMost(5));
    }

    void bulk(String id, int size) {
        Leaderboard board = fixture.board(Variant.TOP, size);
        String key = fixture.sortedSet(size);
        SplittableRandom random = new SplittableRandom();
        Runnable submitAll =
                () -> board.submitAll(Stream.generate(() -> Submission.of(anyMember(size), Members.points(random)))
                                .limit(BATCH)
                                .toList())
                        .forEach(Members::applied);
        Runnable pipelined = () -> {
            try (Pipeline pipeline = fixture.jedis.pipelined()) {
                for (int i = 0; i < BATCH; i++) {
                    pipeline.zincrby(key, (double) Members.points(random), anyMember(size));
                }
            }
        };
        tables.addBulk(
                id, rounds.compare(() -> perCpuSecond(submitAll), () -> perCpuSecond(pipelined)), Goal.atLeast(2));
    }

    private Cost scriptCost(Runnable call) {
        return Cost.of(fixture.jedis, rounds, Cost.SCRIPT, call);
    }

    private double perCpuSecond(Runnable batch) {
        double before = fixture.probe.cpuSeconds();
        double writes = (double) rounds.repeat(batch) * BATCH;
        return writes / (fixture.probe.cpuSeconds() - before);
    }

    private static String anyMember(int size) {
        return Members.id(ThreadLocalRandom.current().nextInt(size));
    }
}
