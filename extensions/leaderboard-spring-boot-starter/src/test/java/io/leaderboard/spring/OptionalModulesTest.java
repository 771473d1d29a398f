package io.leaderboard.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.testkit.Programs;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In a JVM of its own, since only a class path that really lacks a module shows that nothing loads it. */
@Tag("slow")
class OptionalModulesTest {
    static final class Child {
        public static void main(String[] args) {
            try (var context = App.inMemory("boards: {steps: {shards: 2, cached: " + args[0] + "}}", App.Whole.class)) {
                System.out.println(
                        "freshness " + context.getBean(Leaderboard.class).top(1).freshness());
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "leaderboard-(cache|micrometer|ingest|kafka|archive|league|teams)|actuator|health|micrometer-core, false, LIVE",
        "leaderboard-(cache|kafka|league|teams), false, LIVE",
        "leaderboard-micrometer, true, FRESH"
    })
    void startsWithout(String missing, String cached, String freshness) {
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.matches(".*(" + missing + ").*"))
                .collect(Collectors.joining(File.pathSeparator));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();

        assertThat(Programs.run(
                        List.of(java, "-XX:TieredStopAtLevel=1", "-cp", classPath, Child.class.getName(), cached)))
                .contains("freshness " + freshness);
    }
}
