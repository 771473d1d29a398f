package io.leaderboard.bench.scale;

import static io.leaderboard.bench.report.Table.count;
import static io.leaderboard.bench.report.Table.number;
import static java.util.Objects.requireNonNull;

import io.leaderboard.bench.report.Machine;
import io.leaderboard.bench.report.Table;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run of the load driver, as it is printed and saved. */
record ScaleReport(Machine machine, Plan plan, List<Stage> stages) {
    String markdown() {
        return "%s on %s shards; loads of %s s; latencies in ms. %s\n\n"
                        .formatted(
                                plan.estimated() ? "`exactTop` and `estimateRanks`" : "`" + plan.encoding() + "`",
                                plan.shards(),
                                plan.seconds(),
                                machine.summary())
                + loads()
                + nodes()
                + renewals()
                + limits()
                + steps()
                + sizes()
                + calls()
                + scripts();
    }

    private Table loads() {
        Table table = table(
                ">Requests/s",
                ">p50",
                ">p99",
                ">p99.9",
                ">Max",
                ">Page p99",
                ">Own rank p99",
                ">Write p99",
                ">Failed",
                ">Redis cores",
                ">Client cores",
                "p99 < 10");
        for (Stage stage : stages) {
            for (Load.Result load : stage.loads()) {
                Latency all = load.all();
                add(
                        table,
                        stage,
                        count(load.perSecond()),
                        number(all.p50()),
                        number(all.p99()),
                        number(all.p999()),
                        number(all.max()),
                        p99(load, Kind.PAGE),
                        p99(load, Kind.OWN_RANK),
                        p99(load, Kind.WRITE),
                        count(load.failed()),
                        number(load.serverCores()),
                        number(load.clientCores()),
                        verdict(load.meetsGoal()));
            }
        }
        return table;
    }

    private Table nodes() {
        Table table = table(">Requests/s", "Cores of each node", ">Redis CPU µs a request");
        for (Stage stage : stages) {
            for (Load.Result load : stage.loads()) {
                add(
                        table,
                        stage,
                        count(load.perSecond()),
                        load.nodeCores().stream().map(cores -> number(cores)).collect(Collectors.joining(", ")),
                        number(1e6 * load.serverCores() / load.perSecond()));
            }
        }
        return table;
    }

    private Table renewals() {
        Table table = table(">Snapshot expiries", ">Page p99 at expiry", ">Max", ">Page p99 between", ">Max");
        for (Stage stage : stages) {
            stage.loads().stream()
                    .filter(load -> load.renewals() > 0)
                    .forEach(load -> add(
                            table,
                            stage,
                            count(load.renewals()),
                            number(load.atRenewal().p99()),
                            number(load.atRenewal().max()),
                            number(load.betweenRenewals().p99()),
                            number(load.betweenRenewals().max())));
        }
        return table;
    }

    private Table limits() {
        Table table = table("Load", ">p99 < " + Limit.P99_MILLIS + " up to", ">Not at");
        for (Stage stage : stages) {
            stage.searches()
                    .forEach(search -> add(
                            table,
                            stage,
                            search.mix(),
                            rate(search.limit().held()),
                            rate(search.limit().broke())));
        }
        return table;
    }

    private Table steps() {
        Table table = new Table(
                "Step of the search",
                ">Requests/s",
                ">p50",
                ">p99",
                ">Own rank p99",
                ">Write p99",
                ">Failed",
                ">Redis cores",
                ">Client cores");
        stages.stream()
                .flatMap(stage -> stage.searches().stream())
                .flatMap(search -> search.steps().stream())
                .forEach(step -> table.add(
                        step.mix(),
                        count(step.perSecond()),
                        number(step.all().p50()),
                        number(step.all().p99()),
                        p99(step, Kind.OWN_RANK),
                        p99(step, Kind.WRITE),
                        count(step.failed()),
                        number(step.serverCores()),
                        number(step.clientCores())));
        return table;
    }

    private Table sizes() {
        Table table = table(">MiB", ">Bytes a member", ">Members added/s", ">Redis CPU µs", ">Client CPU µs");
        for (Stage stage : stages) {
            Stage.Fill fill = stage.fill();
            Double server = fill.serverMicros();
            add(
                    table,
                    stage,
                    number(fill.bytes() / 0x1p20),
                    number((double) fill.bytes() / stage.members()),
                    number(fill.perSecond()),
                    server == null ? "" : number(server),
                    number(fill.clientMicros()));
        }
        return table;
    }

    private Table calls() {
        Table table = table("Live call, one thread", ">Calls/s", ">p50", ">p99");
        for (Stage stage : stages) {
            stage.calls()
                    .forEach(call -> add(
                            table,
                            stage,
                            call.call(),
                            number(call.perSecond()),
                            number(call.latency().p50()),
                            number(call.latency().p99())));
        }
        return table;
    }

    private Table scripts() {
        Table table = table(
                "Phase",
                ">Script calls",
                ">Mean",
                ">Longest",
                ">Calls ≥ " + ScriptCalls.GOAL_MILLIS,
                "Longest < " + ScriptCalls.GOAL_MILLIS);
        for (Stage stage : stages) {
            for (ScriptCalls scripts : stage.scripts()) {
                Double longest = scripts.longestMillis();
                add(
                        table,
                        stage,
                        scripts.phase(),
                        count(scripts.count()),
                        number(scripts.meanMillis()),
                        longest == null ? "< " + ScriptCalls.LOGGED_MILLIS : number(longest),
                        count(scripts.overGoal()),
                        verdict(scripts.overGoal() == 0));
            }
        }
        return table;
    }

    private static Table table(String... headings) {
        return new Table(Stream.concat(Stream.of("Store", ">Members"), Stream.of(headings))
                .toArray(String[]::new));
    }

    private static void add(Table table, Stage stage, String... cells) {
        table.add(Stream.concat(Stream.of(stage.store().title(), count(stage.members())), Stream.of(cells))
                .toArray(String[]::new));
    }

    private static String p99(Load.Result load, Kind kind) {
        Latency latency = requireNonNull(load.byKind().get(kind));
        return latency.count() == 0 ? "" : number(latency.p99());
    }

    private static String rate(@Nullable Integer perSecond) {
        return perSecond == null ? "not found" : count(perSecond) + "/s";
    }

    private static String verdict(boolean met) {
        return met ? "met" : "**missed**";
    }
}
