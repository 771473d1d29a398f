package io.leaderboard.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.leaderboard.Leaderboard;
import io.leaderboard.testkit.RedisServer;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;

class PasswordsTest {
    @Test
    void anEncodedPasswordWorks() {
        try (RedisServer server = RedisServer.start()) {
            server.ok("acl", "setuser", "app", "on", ">s3^cr@t", "~*", "+@all");
            String yaml = """
                    spring.data.redis.url: redis://app:s3%%5Ecr%%40t@%s:%d
                    leaderboard.boards.steps.shards: 1
                    """.formatted(server.host(), server.port());
            try (var context = App.start(yaml, App.bootRedis(), App.Bare.class)) {
                context.getBean(Leaderboard.class).submit("ann", 1);

                assertThat(server.cli("client", "list")).contains("user=app");
            }
        }
    }

    /** The store is in memory, so these applications connect to nothing. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spring.data.redis.url            | redis://:s3^cret@one.invalid:7000
            spring.data.redis.url            | redis://:s3 cret@one.invalid:7000
            spring.data.redis.url            | redis://:s3%cret@one.invalid:7000
            spring.data.redis.url            | redis://:s3@cret@one.invalid:7000
            spring.data.redis.url            | redis://s3cret:12#3@one.invalid:7000
            spring.data.redis.url            | redis://:s3/cret@one.invalid:7000
            spring.data.redis.url            | redis-sentinel://:s3cret@one.invalid:7000#main
            spring.data.redis.host           | redis://:s3cret@one.invalid
            spring.data.redis.cluster.nodes  | redis://:s3cret@one.invalid:7000
            spring.data.redis.sentinel.nodes | redis://:s3cret@one.invalid:7000
            leaderboard.redis.password       | s3cret
            leaderboard.redis                | redis://:s3cret@one.invalid:7000
            """)
    void aMistakeNamesThePropertyButNotThePassword(String property, String value) {
        Throwable failure = catchThrowable(() -> App.start(
                        "leaderboard.store: memory\n" + property + ": '" + value + "'\n",
                        App.bootRedis(),
                        App.Bare.class)
                .close());

        assertThat(failure).hasMessageStartingWith(property + ": ");
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        // Boot's report of an unbound property shows its value.
        assertThat(trace.toString())
                .doesNotContain("cret", UnboundConfigurationPropertiesException.class.getSimpleName());
    }
}
