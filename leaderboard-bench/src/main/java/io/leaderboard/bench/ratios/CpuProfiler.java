package io.leaderboard.bench.ratios;

import io.leaderboard.bench.report.Machine;
import io.leaderboard.bench.report.Probe;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/** Reports each iteration's processor time an operation, in the server and in the fork, and how busy the JIT was. */
public final class CpuProfiler implements InternalProfiler {
    static final String SERVER = "cpu.server";
    static final String COMMANDS = "cpu.commands";
    static final String CLIENT = "cpu.client";
    static final String COMPILING = "cpu.compiling";

    private @Nullable Probe probe;
    private Seconds start = new Seconds(0, 0, 0, 0, 0);

    private record Seconds(double server, double commands, double client, double compiling, double elapsed) {}

    @Override
    public String getDescription() {
        return "Processor time of Redis and of the client";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        start = read(benchmark);
    }

    @Override
    public List<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        Seconds end = read(benchmark);
        double toMicrosEach = 1e6 / result.getMetadata().getAllOps();
        return List.of(
                new ScalarResult(
                        SERVER, (end.server() - start.server()) * toMicrosEach, "us/op", AggregationPolicy.AVG),
                new ScalarResult(
                        COMMANDS, (end.commands() - start.commands()) * toMicrosEach, "us/op", AggregationPolicy.AVG),
                new ScalarResult(
                        CLIENT, (end.client() - start.client()) * toMicrosEach, "us/op", AggregationPolicy.AVG),
                new ScalarResult(
                        COMPILING,
                        (end.compiling() - start.compiling()) / (end.elapsed() - start.elapsed()),
                        "s/s",
                        AggregationPolicy.AVG));
    }

    private Seconds read(BenchmarkParams benchmark) {
        if (probe == null) {
            // JMH never says when a profiler is done: the connection ends with the fork.
            probe = new Probe(benchmark.getParam("uri"));
        }
        return new Seconds(
                probe.cpuSeconds(),
                probe.commandSeconds(),
                Machine.cpuSeconds(),
                ManagementFactory.getCompilationMXBean().getTotalCompilationTime() / 1e3,
                System.nanoTime() / 1e9);
    }
}
