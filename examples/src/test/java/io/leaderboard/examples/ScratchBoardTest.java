package io.leaderboard.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.RedisCluster;
import io.leaderboard.testkit.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** However a run ends, the user's server holds what it held before. */
class ScratchBoardTest {
    private static final String PASSWORD = "s3cret";

    @TempDir
    Path folder;

    private RedisServer server;
    private String uri;

    @BeforeEach
    void startServer() {
        server = RedisServer.start("--requirepass", PASSWORD);
        server.ok("SET", "theirs", "kept");
        uri = server.uri().replace("//", "//:" + PASSWORD + "@");
    }

    @AfterEach
    void onlyTheUsersKeyIsLeft() {
        if (server != null) {
            try (RedisServer stopping = server) {
                assertThat(stopping.cli("KEYS", "*")).isEqualTo("theirs");
            }
        }
    }

    @Test
    void afterSuccess() throws IOException {
        Run run = Run.replay(events("ann,1\nbob,2\n"), "--shards 7 --format csv --redis " + uri);
        assertThat(run.out()).isEqualTo("rank,member,score\n1,bob,2\n2,ann,1\n");
    }

    @Test
    void afterABadRow() throws IOException {
        Run run = Run.replay(events("ann,1\n".repeat(3_000) + "bob,x\n"), "--redis " + uri);
        assertThat(run.err()).contains("error: line 3002:").doesNotContain("warning");
    }

    @Test
    void afterAWrongPassword() throws IOException {
        Run run = Run.replay(events("ann,1\n"), "--redis " + uri.replace(PASSWORD, "hunter2"));
        assertThat(run.err()).startsWith("error: ").doesNotContain("hunter2").hasLineCount(1);
        assertThat(run.exitCode()).isEqualTo(1);
    }

    @Test
    void afterTheServerFillsUp() throws IOException {
        long used = Long.parseLong(server.cli("INFO", "memory").replaceAll("(?s).*used_memory:(\\d+).*", "$1"));
        server.ok("CONFIG", "SET", "maxmemory", Long.toString(used + 1_000_000));

        Run run = Run.replay(manyMembers(), "--redis " + uri);

        assertThat(run.err()).containsPattern("error: line \\d+: the event for 'm\\d+' failed: .*memory");
        assertThat(run.out()).isEmpty();
        assertThat(run.exitCode()).isEqualTo(1);
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "it has no signal that lets a process clean up")
    void afterASignal() throws Exception {
        Path err = folder.resolve("err");
        // Nobody reads the output, so the run cannot finish before the signal.
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "replay",
                        manyMembers().toString(),
                        "--all",
                        "--shards=7",
                        "--redis=" + uri)
                .redirectError(err.toFile())
                .start();
        try {
            Await.until("the board has members", () -> Long.parseLong(server.cli("DBSIZE")) > 15);
            process.toHandle().destroy();
            assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        assertThat(process.exitValue()).isNotZero();
        assertThat(Files.readString(err)).doesNotContain("error", "warning", "Exception");
    }

    @Test
    void onACluster() throws IOException {
        RedisCluster cluster = RedisCluster.shared();
        for (RedisServer node : cluster.nodes()) {
            Run run = Run.replay(events("ann,1\nbob,2\n"), "--shards 7 --format csv --redis " + node.uri());
            assertThat(run.out()).isEqualTo("rank,member,score\n1,bob,2\n2,ann,1\n");
        }
        assertThat(cluster.nodes())
                .extracting(node -> node.cli("KEYS", "*leaderboard-scratch*"))
                .containsOnly("");
    }

    private Path manyMembers() throws IOException {
        StringBuilder rows = new StringBuilder();
        for (int number = 0; number < 100_000; number++) {
            rows.append('m').append(number).append(",1\n");
        }
        return events(rows.toString());
    }

    private Path events(String rows) throws IOException {
        return Files.writeString(folder.resolve("events.csv"), "member,value\n" + rows);
    }
}
