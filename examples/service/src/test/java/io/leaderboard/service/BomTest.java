package io.leaderboard.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class BomTest {
    private static List<String> find(String pattern, String file) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(Path.of("../..", file)))
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    @Test
    void listsEveryPublishedModule() throws IOException {
        List<String> published = find(
                "<module>(?:extensions/)?(leaderboard-(?!testkit|acceptance|api-check|bench|bom|cli).*)</module>",
                "pom.xml");

        assertThat(find("<dependency>[\\s\\S]*?<artifactId>(.*)</artifactId>", "extensions/leaderboard-bom/pom.xml"))
                .contains("leaderboard-core")
                .containsExactlyInAnyOrderElementsOf(published);
    }
}
