package io.leaderboard.apicheck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Counts the top-level types of core's internal packages that the main sources of the cache and of all extensions import, or name in
 * full. The command line is one of the extensions. A type that is only met in a chain of calls is not counted.
 */
class InternalImportsTest {
    // Lower it whenever the count falls.
    private static final int MOST = 29;

    private static final Pattern INTERNAL_TYPE =
            Pattern.compile("io\\.leaderboard\\.internal(\\.[a-z]+)*\\.[A-Z*]\\w*");

    @Test
    void theCacheAndTheExtensionsImportFewOfCoresInternalTypes() throws IOException {
        Set<String> types = new TreeSet<>();
        for (Path sources : mainSources()) {
            try (Stream<Path> files = Files.walk(sources)) {
                for (Path file :
                        files.filter(path -> path.toString().endsWith(".java")).toList()) {
                    INTERNAL_TYPE.matcher(Files.readString(file)).results().forEach(type -> types.add(type.group()));
                }
            }
        }
        assertThat(types).isNotEmpty().noneMatch(type -> type.endsWith("*")).hasSizeLessThanOrEqualTo(MOST);
    }

    private static List<Path> mainSources() throws IOException {
        try (Stream<Path> extensions = Files.list(Path.of("../../extensions"))) {
            return Stream.concat(Stream.of(Path.of("../../leaderboard-cache")), extensions)
                    .map(module -> module.resolve("src/main/java"))
                    .filter(Files::exists)
                    .toList();
        }
    }
}
