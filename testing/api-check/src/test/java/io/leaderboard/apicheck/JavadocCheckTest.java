package io.leaderboard.apicheck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The check can fail: each comment that is taken from a small API is missed. */
class JavadocCheckTest {
    private static final String SAMPLE = """
            package sample;
            import java.util.*;
            import org.jspecify.annotations.Nullable;
            /** A board. */
            public interface Board extends AutoCloseable {
                /** A limit. */ int MOST = 5;
                /** Reads. */ List<String> top(int count);
                /** Writes. */ default void submit(@Nullable String id, long... values) {}
                /** An order. */ enum Order { /** Up. */ UP, /** Down. */ DOWN }
                /** A name. */ class Name { /** Makes one. */ public Name() {} }
                /**
                 * A place.
                 * @param rank from 1
                 */
                record Place(long rank) {}
                // more
            }
            """;

    @TempDir
    Path sources;

    @Test
    void aDocumentedApiPasses() throws IOException {
        assertThat(edited("// more", "").undocumented()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /** A board. */                   | Board: interface
            /** Reads. */                     | top(int)
            /** Up. */                        | UP
            /** Makes one. */ public Name() {}| new()
            @param rank from 1                | Place: record
            """)
    void missingJavadocIsNamed(String removed, String expected) throws IOException {
        assertThat(edited(removed, "").undocumented())
                .singleElement()
                .asString()
                .contains(expected);
    }

    private PublicApi edited(String before, String after) throws IOException {
        Files.writeString(sources.resolve("package-info.java"), "/** A sample. */ package sample;");
        Files.writeString(sources.resolve("Board.java"), SAMPLE.replace(before, after));
        return PublicApi.of(sources);
    }
}
