package io.leaderboard.bench.scale;

import io.leaderboard.Leaderboard;
import io.leaderboard.bench.data.Members;
import io.leaderboard.bench.data.Popularity;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.HdrHistogram.Histogram;

/** Times live calls one after another on an otherwise idle board, to show how each grows with the board. */
final class Calls {
    private static final int PAGE_SIZE = 100;

    @SuppressWarnings("UnusedVariable") // Written so that the JIT cannot drop a call.
    private static volatile Object lastAnswer = "";

    /** What one kind of call gave. */
    record Result(String call, double perSecond, Latency latency) {}

    private Calls() {}

    static List<Result> time(Leaderboard board, int members, Duration each) {
        Function<SplittableRandom, String> anyone = random -> Popularity.UNIFORM.pick(random, members);
        Map<String, Function<SplittableRandom, Object>> calls = new LinkedHashMap<>();
        calls.put("submit", random -> Members.applied(board.submit(anyone.apply(random), Members.points(random))));
        calls.put("entry", random -> board.entry(anyone.apply(random)).orElseThrow());
        calls.put("around, 5 each way", random -> board.around(anyone.apply(random), 5, 5));
        calls.put("top 100", random -> board.top(PAGE_SIZE));
        calls.put("any page of 100", random -> board.page(1 + random.nextInt(members / PAGE_SIZE), PAGE_SIZE));
        return calls.entrySet().stream()
                .map(call -> repeat(call.getKey(), call.getValue(), each))
                .toList();
    }

    private static Result repeat(String name, Function<SplittableRandom, Object> call, Duration length) {
        SplittableRandom random = new SplittableRandom();
        Histogram nanos = Latency.histogram();
        Stopwatch watch = Stopwatch.start();
        long now = 0;
        while (now < length.toNanos()) {
            long began = now;
            lastAnswer = call.apply(random);
            now = watch.now();
            nanos.recordValue(Math.min(now - began, Latency.WORST_NANOS));
        }
        return new Result(name, nanos.getTotalCount() * 1e9 / now, Latency.of(nanos));
    }
}
