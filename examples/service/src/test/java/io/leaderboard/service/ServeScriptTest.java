package io.leaderboard.service;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.RedisServer;
import java.io.BufferedReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ServeScriptTest {
    private static Process serve(String... arguments) throws Exception {
        List<String> command =
                new ArrayList<>(List.of(Path.of("../run").toAbsolutePath().toString(), "serve"));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectErrorStream(true).start();
    }

    @Test
    void printsItsAddressAndTokenServesAndStopsWithOpenStreams(@TempDir Path folder) throws Exception {
        Path config = Files.writeString(folder.resolve("more boards"), "leaderboard.boards.laps.decimals: 1\n");
        try (RedisServer redis = RedisServer.start()) {
            Process process = serve("--port", "0", "--redis", redis.uri(), "--config", config.toString(), "--simulate");
            try {
                BufferedReader output = process.inputReader(StandardCharsets.UTF_8);
                String address = output.lines()
                        .filter(line -> line.startsWith("Listening on"))
                        .findFirst()
                        .orElseThrow();
                assertThat(address).startsWith("Listening on http://127.0.0.1:");
                Api api = new Api(
                        Integer.parseInt(address.replaceAll(".*:|/", "")),
                        output.readLine().replace("Token for writes: ", ""));
                api.add("laps", "ann", 2);
                assertThat(redis.cli("keys", "*laps*")).isNotEmpty();
                Await.until(
                        "gifts come", () -> api.get("list?rankKey=gifts").body().contains("viewer_"));
                api.events("rankKey=gifts").next();

                process.toHandle().destroy();

                // Boot would wait 30 s for a stream that is left open.
                assertThat(process.waitFor(25, TimeUnit.SECONDS)).isTrue();
            } finally {
                process.destroyForcibly();
            }
        }
    }

    @Test
    void aBadPropertyIsNamedWithoutAStackTrace(@TempDir Path folder) throws Exception {
        Path config = Files.writeString(folder.resolve("bad.yml"), "leaderboard.boards.laps.shards: 0\n");
        Process process = serve("--port", "0", "--config", config.toString());
        try {
            assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                    .contains("leaderboard.boards.laps.shards: shards must be from 1 to 1024")
                    .doesNotContain("\tat ");
            assertThat(process.waitFor()).isEqualTo(1);
        } finally {
            process.destroyForcibly();
        }
    }
}
