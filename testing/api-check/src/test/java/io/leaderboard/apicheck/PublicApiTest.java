package io.leaderboard.apicheck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each published module documents all that it offers, and offers nothing internal. */
class PublicApiTest {
    static List<Path> publishedModules() throws IOException {
        try (Stream<Path> main = Files.list(Path.of("../.."));
                Stream<Path> extensions = Files.list(Path.of("../../extensions"))) {
            return Stream.concat(main, extensions)
                    .filter(module -> Files.exists(module.resolve(".published")))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("publishedModules")
    void theApiIsDocumentedAndExported(Path module) throws IOException {
        PublicApi api = PublicApi.of(module.resolve("src/main/java"));

        assertThat(api.undocumented()).as("public without Javadoc").isEmpty();
        assertThat(api.lines()).as("signatures").isNotEmpty().noneMatch(line -> line.contains(".internal."));
        if (Files.exists(module.resolve("src/main/java/module-info.java"))) {
            assertThat(exports(module)).as("exported to everyone").containsExactlyInAnyOrderElementsOf(api.packages());
        }
    }

    private static Stream<String> exports(Path module) {
        return ModuleFinder.of(module.resolve("target/classes")).findAll().stream()
                .flatMap(found -> found.descriptor().exports().stream())
                .filter(export -> !export.isQualified())
                .map(ModuleDescriptor.Exports::source);
    }
}
