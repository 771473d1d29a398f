package io.leaderboard.bench.ratios;

import static java.util.Objects.requireNonNull;

import io.leaderboard.bench.report.Output;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Times contenders in JMH forks.
 *
 * @param isolated whether every contender has a fork to itself
 * @param profilers as JMH's {@code -prof} takes them
 */
record Forks(Schedule schedule, boolean isolated, List<String> jvmArguments, List<String> profilers) {
    private static final List<String> HEAP = List.of("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch");

    Map<String, Timing> time(Collection<Contender> contenders, String uri, int members) throws RunnerException {
        Map<String, Timing> timings = new LinkedHashMap<>();
        for (List<Contender> fork : split(contenders)) {
            List<String> ids = fork.stream().map(Contender::id).toList();
            Output.progress("Timing "
                    + (ids.size() == 1
                            ? ids
                            : fork.stream().map(Contender::work).distinct().toList()));
            List<IterationResult> turns = run(options(fork.get(0).group(), ids, uri, members));
            for (int i = 0; i < ids.size(); i++) {
                timings.put(
                        ids.get(i),
                        timing(IntStream.iterate(i, turn -> turn < turns.size(), turn -> turn + ids.size())
                                .mapToObj(turns::get)
                                .toList()));
            }
        }
        return timings;
    }

    private List<List<Contender>> split(Collection<Contender> contenders) {
        List<List<Contender>> forks = new ArrayList<>();
        for (Group group : Group.values()) {
            List<Contender> inGroup = contenders.stream()
                    .filter(contender -> contender.group() == group)
                    .toList();
            if (isolated || group == Group.HITS) {
                inGroup.forEach(contender -> forks.add(List.of(contender)));
            } else if (!inGroup.isEmpty()) {
                forks.add(inGroup);
            }
        }
        return forks;
    }

    private Options options(Group group, List<String> ids, String uri, int members) {
        TimeValue turn = TimeValue.milliseconds(schedule.turnMillis());
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(Turns.class.getName())
                .param("uri", uri)
                .param("members", Integer.toString(members))
                .param("contenders", String.join(" ", ids))
                .mode(Mode.Throughput)
                .timeUnit(TimeUnit.SECONDS)
                .threads(group.threads)
                .operationsPerInvocation(group.operationsPerCall)
                .warmupIterations(schedule.warmUpTurns(group, ids.size()))
                .warmupTime(turn)
                .measurementIterations(schedule.rounds() * ids.size())
                .measurementTime(turn)
                .timeout(TimeValue.minutes(1))
                .forks(1)
                .jvmArgs(Stream.of(HEAP, jvmArguments).flatMap(List::stream).toArray(String[]::new))
                .shouldFailOnError(true)
                .addProfiler(GCProfiler.class)
                .addProfiler(CpuProfiler.class);
        for (String profiler : profilers) {
            String[] nameAndOptions = profiler.split(":", 2);
            options.addProfiler(nameAndOptions[0], nameAndOptions.length == 2 ? nameAndOptions[1] : "");
        }
        return options.build();
    }

    private List<IterationResult> run(Options options) throws RunnerException {
        // Profilers and JVM flags speak through JMH's output.
        VerboseMode mode = profilers.isEmpty() && jvmArguments.isEmpty() ? VerboseMode.SILENT : VerboseMode.NORMAL;
        Runner runner = new Runner(options, OutputFormatFactory.createFormatInstance(System.err, mode));
        return runner.runSingle().getBenchmarkResults().stream()
                .flatMap(fork -> fork.getIterationResults().stream())
                .toList();
    }

    private static Timing timing(List<IterationResult> turns) {
        return new Timing(
                turns.stream().map(turn -> turn.getPrimaryResult().getScore()).toList(),
                secondary(turns, CpuProfiler.SERVER),
                secondary(turns, CpuProfiler.COMMANDS),
                secondary(turns, CpuProfiler.CLIENT),
                secondary(turns, "gc.alloc.rate.norm"),
                secondary(turns, CpuProfiler.COMPILING));
    }

    private static List<Double> secondary(List<IterationResult> turns, String name) {
        return turns.stream()
                .map(turn -> {
                    Result<?> result = turn.getSecondaryResults().get(name);
                    return requireNonNull(result, name).getScore();
                })
                .toList();
    }
}
