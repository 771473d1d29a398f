package io.leaderboard.bench.report;

import io.leaderboard.testkit.Await;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.resps.Slowlog;

/** Reads a server's own counters, or their sum over a cluster's nodes. Not thread-safe. */
public final class Probe implements AutoCloseable {
    private static final int TIMEOUT_MILLIS = 60_000;
    private static final Pattern SCRIPT_TOTALS = Pattern.compile("cmdstat_eval\\w*:calls=(\\d+),usec=(\\d+)");

    private static final Pattern DATA_COMMANDS = Pattern.compile("cmdstat_[zh]\\w+:calls=\\d+,usec=(\\d+)");

    private final List<Jedis> nodes;

    /** How many scripts ran, for how long in all, and for how long each of the slow ones. */
    public record Scripts(long calls, long totalMicros, long[] slowMicros) {}

    /** Connects to each node. */
    public Probe(String... uris) {
        nodes = List.of(uris).stream()
                .map(uri -> new Jedis(URI.create(uri), TIMEOUT_MILLIS))
                .toList();
    }

    /** Returns the server's name and version. */
    public String version() {
        String info = nodes.get(0).info("server");
        return field(info, "valkey_version")
                .map(version -> "Valkey " + version)
                .orElseGet(() -> "Redis " + field(info, "redis_version").orElseThrow());
    }

    /** Returns the processor time used so far, user and system. */
    public double cpuSeconds() {
        return sum("cpu", "used_cpu_user", "used_cpu_sys");
    }

    /** Returns each node's part of {@link #cpuSeconds}. */
    public double[] cpuSecondsByNode() {
        return nodes.stream()
                .mapToDouble(node -> sum(node, "cpu", "used_cpu_user", "used_cpu_sys"))
                .toArray();
    }

    /** Returns the time spent so far inside commands on sorted sets and hashes, whether or not a script sent them. */
    public double commandSeconds() {
        return nodes.stream()
                        .flatMap(node ->
                                DATA_COMMANDS.matcher(node.info("commandstats")).results())
                        .mapToLong(total -> Long.parseLong(total.group(1)))
                        .sum()
                / 1e6;
    }

    /** Returns the bytes that the server has allocated. */
    public long usedMemory() {
        return (long) sum("memory", "used_memory");
    }

    /** Waits until no other client is connected, and so no client's buffers count as memory. */
    public void awaitAlone() {
        Await.until("the other clients have left", () -> sum("clients", "connected_clients") <= nodes.size());
    }

    /** Starts counting script calls, and logging those that take this long. */
    public void watchScripts(long slowMicros) {
        logFrom(slowMicros);
        nodes.forEach(Jedis::configResetStat);
    }

    /** Returns the script calls since {@link #watchScripts}, and frees the log. */
    public Scripts takeScripts() {
        long[] slow = nodes.stream()
                .flatMap(node -> node.slowlogGet(node.slowlogLen()).stream())
                .filter(entry -> entry.getArgs().get(0).regionMatches(true, 0, "EVAL", 0, 4))
                .mapToLong(Slowlog::getExecutionTime)
                .toArray();
        logFrom(-1);
        List<MatchResult> totals = nodes.stream()
                .flatMap(
                        node -> SCRIPT_TOTALS.matcher(node.info("commandstats")).results())
                .toList();
        return new Scripts(
                totals.stream()
                        .mapToLong(total -> Long.parseLong(total.group(1)))
                        .sum(),
                totals.stream()
                        .mapToLong(total -> Long.parseLong(total.group(2)))
                        .sum(),
                slow);
    }

    private void logFrom(long micros) {
        for (Jedis node : nodes) {
            node.configSet("slowlog-log-slower-than", Long.toString(micros));
            node.configSet("slowlog-max-len", Integer.toString(Integer.MAX_VALUE));
            node.slowlogReset();
        }
    }

    private double sum(String section, String... names) {
        return nodes.stream().mapToDouble(node -> sum(node, section, names)).sum();
    }

    private static double sum(Jedis node, String section, String... names) {
        String info = node.info(section);
        return Stream.of(names)
                .mapToDouble(name -> Double.parseDouble(field(info, name).orElseThrow()))
                .sum();
    }

    private static Optional<String> field(String info, String name) {
        return info.lines()
                .filter(line -> line.startsWith(name + ":"))
                .map(line -> line.substring(name.length() + 1))
                .findFirst();
    }

    @Override
    public void close() {
        nodes.forEach(Jedis::close);
    }
}
