package io.leaderboard.acceptance.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.testkit.Programs;
import io.leaderboard.testkit.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Loads files of Redis commands with the real {@code redis-cli}. */
public final class FrozenRedis {
    private FrozenRedis() {}

    /** Replaces all that the server holds. */
    public static void load(RedisServer server, String... files) throws IOException {
        load(server, FrozenBoards.FOLDER, files);
    }

    static void load(RedisServer server, Path folder, String... files) throws IOException {
        Path cli = Programs.find("redis-cli").orElseThrow(() -> Programs.missing("redis-cli", "redis-tools"));
        server.ok("FLUSHALL");
        for (String name : files) {
            Path file = folder.resolve(name);
            Process process = new ProcessBuilder(cli.toString(), "-h", server.host(), "-p", "" + server.port())
                    .redirectInput(file.toFile())
                    .redirectErrorStream(true)
                    .start();
            assertThat(new String(process.getInputStream().readAllBytes(), UTF_8).lines())
                    .isSubsetOf("1", "OK")
                    .hasSameSizeAs(Files.readAllLines(file));
        }
    }
}
