package io.leaderboard.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfigCheckTest {
    @TempDir
    Path folder;

    @Test
    void namesTheFileTheLineAndTheCause() throws IOException {
        assertThat(check("leaderboard:\n\tboards: {}\n"))
                .endsWith("more.yml, line 2: it is indented with a tab; use spaces");
        assertThat(check("rank:\n  token:\u00a0abc\n")).contains("more.yml, line 2: it has a no-break space");
        assertThat(check("rank\u00a0:\n  token: abc\n")).contains("line 1: it has a no-break space");
        assertThat(check("\ufeffrank:\u00a0\n  token: abc\n")).contains("line 1: it has a no-break space");
        assertThat(check("names:\n  \"[läufer]\":\u00a0Ann\n")).contains("line 2: it has a no-break space");
        assertThat(check("a: 1\na: 2\n")).contains("line 2: found duplicate key a");
        assertThat(check("a: [1\n")).contains("line 2: expected");
    }

    @Test
    void showsNoPartOfAPassword() throws IOException {
        for (String password : List.of("*s3cret", "!s3cret x", "!!s3cret x", "&s3cret", "#s3cret", "\"a\\qs3cret\"")) {
            assertThat(check("spring.data.redis:\n  password: " + password + "\n"))
                    .as(password)
                    .contains("line 2: ", "single quotes")
                    .doesNotContain("3c");
        }
    }

    @Test
    void acceptsAFileAsEditorsSaveIt() throws IOException {
        assertThat(check("\ufeffrank:\r\n  # a\u00a0note\r\n  names:\r\n    ann: Ann\u00a0Lee\r\n"))
                .isNull();
    }

    private String check(String text) throws IOException {
        return ConfigCheck.mistake(Files.writeString(folder.resolve("more.yml"), text));
    }
}
