package io.leaderboard.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs a copy of the jar that {@code scripts/leaderboard} builds, in an empty folder, on the boards that version 1.0 recorded. */
@Tag("slow")
@Timeout(600)
class JarTest extends OnServer {
    private static final String UNICODE = "C.UTF-8";

    @TempDir
    Path folder;

    @Test
    void worksOutsideTheCheckout() throws IOException, InterruptedException {
        new ProcessBuilder("redis-cli", "-p", Integer.toString(server.port()))
                .redirectInput(new File("../../testing/acceptance/formats/1.0/boards.redis"))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor();
        assertThat(output(
                        UNICODE,
                        0,
                        Path.of("../../scripts/leaderboard").toAbsolutePath().toString(),
                        "--redis",
                        server.uri(),
                        "boards"))
                .contains("laps é:1", "steps");
        Files.copy(Path.of("target/leaderboard.jar"), folder.resolve("copy.jar"));

        assertThat(jar("top", "steps")).containsPattern("1 +big +9223372036854775807");
        assertThat(jar("describe", "race")).contains("handler 'pay out' on period 2025-05-31");
        assertThat(jar("export", "calendar", "--period", "2025-W22")).contains("1,ann,1,");
        for (String board : store.boards()) {
            assertThat(jar("check", board)).contains("no damage");
        }
        jar("reshard", "steps", "6", "--yes");
        assertThat(output("C", 2, java("erase", "steps", "zoë", "--yes"))).contains("set LC_ALL=C.UTF-8");
        assertThat(output(UNICODE, 3, java("erase", "steps", "big", "--yes")))
                .contains("its records may be incomplete");
        assertThat(jar("member", "steps", "ann")).contains("rank 1 of 4");
    }

    private String jar(String... args) throws IOException, InterruptedException {
        return output(UNICODE, 0, java(args));
    }

    private static String[] java(String... args) {
        return Stream.concat(
                        Stream.of(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-jar",
                                "copy.jar"),
                        Stream.of(args))
                .toArray(String[]::new);
    }

    private String output(String locale, int exitCode, String... command) throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().putAll(Map.of("LEADERBOARD_REDIS", server.uri(), "LC_ALL", locale));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(exitCode);
        return output;
    }
}
