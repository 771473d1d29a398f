package io.leaderboard.bench.scale;

import io.leaderboard.Leaderboard;
import io.leaderboard.bench.report.Machine;
import io.leaderboard.bench.report.Output;
import io.leaderboard.bench.report.Probe;
import io.leaderboard.testkit.Threads;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A mix of requests to a filled board, arriving on some threads. */
record Load(Leaderboard board, int members, Mix mix, int threads, Probe probe) {
    private static final double GOAL_P99_MILLIS = 10;

    /**
     * What a run at one rate gave.
     *
     * @param renewals how often the snapshot was replaced
     * @param atRenewal the pages due around those moments
     * @param nodeCores how much of a core each server kept busy
     */
    record Result(
            String mix,
            int perSecond,
            long failed,
            Latency all,
            Map<Kind, Latency> byKind,
            int renewals,
            Latency atRenewal,
            Latency betweenRenewals,
            List<Double> nodeCores,
            double clientCores) {
        double serverCores() {
            return nodeCores.stream().mapToDouble(Double::doubleValue).sum();
        }

        boolean keepsP99Under(double millis) {
            return failed == 0 && all.p99() < millis;
        }

        boolean meetsGoal() {
            return keepsP99Under(GOAL_P99_MILLIS);
        }
    }

    Result run(int perSecond, Duration length) {
        List<Timeline> timelines =
                Stream.generate(() -> new Timeline(length)).limit(threads).toList();
        double[] nodesBefore = probe.cpuSecondsByNode();
        double clientBefore = Machine.cpuSeconds();
        Stopwatch watch = Stopwatch.start();
        Traffic traffic = new Traffic(board.async(), members, mix, watch);
        Arrivals arrivals = new Arrivals((double) perSecond / threads, length, watch);
        Threads.run(threads, thread -> arrivals.send(traffic, new SplittableRandom(), timelines.get(thread)));
        double seconds = watch.now() / 1e9;
        double clientCores = (Machine.cpuSeconds() - clientBefore) / seconds;
        double[] nodesAfter = probe.cpuSecondsByNode();
        List<Double> nodeCores = IntStream.range(0, nodesAfter.length)
                .mapToObj(node -> (nodesAfter[node] - nodesBefore[node]) / seconds)
                .toList();

        timelines.stream()
                .flatMap(each -> each.firstCause().stream())
                .findFirst()
                .ifPresent(cause -> Output.progress("Requests failed: " + cause));
        Timeline timeline = timelines.get(0);
        timelines.stream().skip(1).forEach(timeline::add);
        Map<Kind, Latency> byKind = new TreeMap<>();
        for (Kind kind : Kind.values()) {
            byKind.put(kind, timeline.of(kind));
        }
        List<Long> renewals = traffic.renewals();
        return new Result(
                mix.title(),
                perSecond,
                timeline.failures(),
                timeline.all(),
                byKind,
                renewals.size(),
                timeline.pagesNear(renewals),
                timeline.pagesAwayFrom(renewals),
                nodeCores,
                clientCores);
    }
}
