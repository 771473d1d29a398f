package io.leaderboard.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.testkit.RedisCluster;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandTest {
    @TempDir
    private Path folder;

    private record Ended(int status, String out, String err) {}

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --only nothing                 | no row's id matches nothing
            --members 5                    | --members must be from 1000
            --json no/such/folder/a.json   | its folder is missing
            --from no-such-file.json       | cannot read figures from no-such-file.json
            --from a.json --only entry     | --only does not apply to --from
            --json a.svg --chart ./a.svg   | the chart would overwrite the figures
            scale --sizes 1000,0           | --sizes must be from 1000
            scale --stores disk            | STANDALONE, CLUSTER, CLUSTER6, MEMORY
            calls --only nothing           | no row's id matches nothing
            --members 1000 scale           | --members does not apply to scale
            """)
    void badOptionsAreRefusedWithTheCause(String arguments, String cause) {
        Ended ended = run(arguments);

        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.err()).contains(cause);
    }

    @Test
    @Tag("slow")
    void ratiosRunInAForkAndAreKept() {
        Path json = folder.resolve("ratios.json");
        Ended ended = run("--only friends/exact --members 1000 --rounds 1 --warm-up 1 --turn-ms 20", "--json=" + json);

        assertThat(ended.out()).contains("500 friends, `EXACT`", "friends/Lettuce");
        assertThat(run("--chart", folder.resolve("chart.svg").toString(), "--from=" + json)
                        .out())
                .isEqualTo(ended.out());
        assertThat(folder.resolve("chart.svg")).content().contains("500 friends, EXACT");
    }

    @Test
    @Tag("slow")
    void scaleRunsOnEveryStoreAndIsKept() {
        RedisCluster.start().close(); // Skips the test where no cluster can be had.
        Path json = folder.resolve("scale.json");
        Ended ended = run("scale --sizes 1000 --parts calls,mixed --rate 200 --seconds 1", "--json=" + json);

        assertThat(ended.out().replaceAll(" +", " "))
                .contains(
                        "| standalone | 1,000 | 200 |",
                        "| cluster | 1,000 | mixed load |",
                        "| memory | 1,000 | entry |");
        assertThat(run("scale", "--from=" + json).out()).isEqualTo(ended.out());
    }

    @Test
    @Tag("slow")
    void scaleRunsWithEstimatedRanks() {
        Ended ended = run(
                "scale --estimate --stores standalone --sizes 5000 --parts mixed --rate 200 --seconds 1",
                "--json=" + folder.resolve("scale.json"));

        assertThat(ended.out().replaceAll(" +", " "))
                .contains("`exactTop` and `estimateRanks`", "| standalone | 5,000 | 200 |");
    }

    @Test
    @Tag("slow")
    void ingestRunsOnARealBroker() {
        Ended ended = run("ingest --rounds 1 --turn-ms 20 --events 100000");

        assertThat(ended.out())
                .contains("Write-behind ÷ pipelined", "Kafka backlog with ids", "Kafka backlog without ids");
    }

    @Test
    @Tag("slow")
    void replicasRunsWithAndWithoutOne() {
        Ended ended = run("replicas --size 1000 --rounds 1 --turn-ms 20");

        assertThat(ended.out().replaceAll(" +", " "))
                .contains("| No replica | `submitAll` |", "| One replica | `submit`, 64 threads |");
    }

    @Test
    void callsMeasuresEveryRow() {
        Ended ended = run("calls --size 200 --large-size 1000 --rounds 1 --turn-ms 10");

        assertThat(ended.status()).as(ended.err()).isZero();
        assertThat(ended.out().replaceAll(" +", " "))
                .contains("| sum-id |", "| views |", "| attempts |", "| entry |", "| bulk |", "| alloc-64 |");
    }

    @Test
    @Tag("slow")
    void mirrorMeasuresEveryRow() {
        Ended ended = run("mirror --members 2000 --rounds 1 --turn-ms 20");

        assertThat(ended.status()).as(ended.err()).isZero();
        assertThat(ended.out())
                .contains("Heap a member", "exact own rank", "500 friends", "p99 of reads", "10 mirrors");
    }

    private static Ended run(String words, String... paths) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] arguments =
                Stream.concat(Stream.of(words.split(" ", -1)), Stream.of(paths)).toArray(String[]::new);
        int status = Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(arguments);
        return new Ended(status, out.toString(), err.toString());
    }
}
