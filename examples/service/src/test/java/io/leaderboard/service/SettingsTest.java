package io.leaderboard.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.testkit.RedisServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    @AutoClose
    private static final RedisServer REDIS = RedisServer.start();

    @TempDir
    Path folder;

    private Instance startWith(String yaml) throws IOException {
        Path file = Files.writeString(folder.resolve("more.yml"), yaml);
        return Instance.start("spring.config.additional-location=file:" + file);
    }

    @Test
    void aConfigThatNamesRedisKeepsTheBoardsThere() throws IOException {
        try (Instance service = startWith("""
                spring.data.redis: {host: %s, port: %d}
                leaderboard.boards.laps.decimals: 1
                """.formatted(REDIS.host(), REDIS.port()))) {
            service.api().add("laps", "ann", 2);

            assertThat(REDIS.cli("keys", "*laps*")).isNotEmpty();
            assertThat(service.api().get("list?rankKey=laps").body()).contains("\"FRESH\"");
        }
    }

    @Test
    void aPasswordInAUrlNeedsNoEncoding() throws IOException {
        REDIS.ok("acl", "setuser", "odd", "on", ">s3^c|r@t/#?%z{+=%", "~*", "+@all");

        try (Instance service = startWith("spring.data.redis.url: 'redis://odd:s3^c|r@t/#?%z{+=%25@"
                .concat(REDIS.host() + ":" + REDIS.port() + "'"))) {
            service.api().add("gifts", "ann", 2);

            assertThat(REDIS.cli("client", "list")).contains("user=odd");
        }
    }

    @Test
    void aPipelineThatCouldAnswerForAnotherBoardIsRefused() {
        assertThatThrownBy(() -> startWith("leaderboard.pipelines.gifts.boards: [content_hot_202509, gifts]")
                        .close())
                .hasStackTraceContaining("the pipeline 'gifts' may write only to the board of that name");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "redis://:s3cret@one.invalid",
                "--url=redis://:s3cret@one.invalid",
                "--port redis://:s3cret@one.invalid",
                "--tokn s3cret",
                "--port --token=s3cret"
            })
    void aMistakeOnTheCommandLineShowsNoValue(String arguments) {
        StringWriter errors = new StringWriter();

        int status = Serve.commandLine().setErr(new PrintWriter(errors, true)).execute(arguments.split(" ", -1));

        assertThat(status).isEqualTo(2);
        assertThat(errors.toString()).contains("--help").doesNotContain("s3cret");
    }
}
