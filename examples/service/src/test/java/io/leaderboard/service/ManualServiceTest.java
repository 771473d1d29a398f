package io.leaderboard.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.BoardBackup;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.RedisServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Runs the Spring service that the manual shows, from its Java and its YAML. */
@Tag("slow")
class ManualServiceTest {
    @AutoClose
    private final RedisServer redis = RedisServer.start();

    @Test
    void itServesNamesFromAMirrorRevokesAndComesBackFromABackup(@TempDir Path folder) throws IOException {
        Process service = start(folder);
        try (LeaderboardStore store = RedisStore.connect(redis.uri())) {
            Path log = folder.resolve("log");
            Await.until("the service starts", () -> read(log).contains("Started StepsService") || !service.isAlive());
            assertThat(read(log)).contains("Started StepsService");
            Api api = new Api(Integer.parseInt(read(log).replaceAll("(?s).*started on port (\\d+).*", "$1")), "");

            assertThat(call(api, "PUT", "ann/walk?count=500").get("outcome").asString())
                    .isEqualTo("APPLIED");
            call(api, "PUT", "bob/walk?count=900");
            call(api, "PUT", "ann/bogus?count=77777");
            assertThat(call(api, "DELETE", "ann/bogus").asBoolean()).isTrue();
            awaitBobAheadOfAnn(api);

            ByteArrayOutputStream backup = new ByteArrayOutputStream();
            BoardBackup.write(Leaderboard.open(store, "steps"), backup);
            redis.ok("FLUSHALL");
            call(api, "PUT", "cat/walk?count=1");
            Leaderboard steps = Leaderboard.open(store, "steps");
            BoardBackup.restore(new ByteArrayInputStream(backup.toByteArray()), steps);
            Await.until(
                    "the page reports the loss",
                    () -> call(api, "GET", "ann").toString().contains("DATA_LOST"));
            steps.housekeeping().forgetLostShards();

            Await.until(
                    "the mirror has everyone",
                    () -> call(api, "GET", "ann").get("total").asInt() == 3);
            awaitBobAheadOfAnn(api);
        } finally {
            service.destroyForcibly();
        }
    }

    private static void awaitBobAheadOfAnn(Api api) {
        Await.until("the mirror serves a whole page", () -> {
            JsonNode page = call(api, "GET", "ann");
            return page.get("freshness").asString().equals("FRESH")
                    && page.get("degradations").isEmpty();
        });
        JsonNode page = call(api, "GET", "ann");
        assertThat(page.at("/entries/0/details/name").asString()).isEqualTo("Player bob");
        assertThat(page.at("/ownEntry/details/name").asString()).isEqualTo("Player ann");
        assertThat(page.at("/ownEntry/rank").asInt()).isEqualTo(2);
        assertThat(page.at("/ownEntry/score/0").asString()).isEqualTo("500");
    }

    private static JsonNode call(Api api, String method, String path) {
        var response = api.send(api.request("/steps/" + path).method(method, HttpRequest.BodyPublishers.noBody()));
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return Api.json(response);
    }

    private Process start(Path folder) throws IOException {
        Path source = Files.writeString(folder.resolve("StepsService.java"), firstBlock("java"));
        Path settings = Files.writeString(folder.resolve("application.yml"), firstBlock("yaml"));
        Path bin = Path.of(System.getProperty("java.home"), "bin");
        String classPath = System.getProperty("java.class.path");
        Process javac = new ProcessBuilder(
                        bin.resolve("javac").toString(),
                        "-parameters",
                        "-proc:none",
                        "-cp",
                        classPath,
                        "-d",
                        folder.toString(),
                        source.toString())
                .redirectErrorStream(true)
                .start();
        String errors = new String(javac.getInputStream().readAllBytes(), UTF_8);
        assertThat(javac.onExit().join().exitValue()).as(errors).isZero();
        return new ProcessBuilder(
                        bin.resolve("java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        folder + File.pathSeparator + classPath,
                        "com.example.StepsService",
                        "--spring.config.location=" + settings.toUri(),
                        "--spring.data.redis.host=" + redis.host(),
                        "--spring.data.redis.port=" + redis.port(),
                        "--server.address=127.0.0.1",
                        "--server.port=0")
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
    }

    private static String firstBlock(String language) {
        String manual = read(Path.of("../../docs/spring-boot.md"));
        int start = manual.indexOf('\n', manual.indexOf("```" + language));
        return manual.substring(start, manual.indexOf("```", start));
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
