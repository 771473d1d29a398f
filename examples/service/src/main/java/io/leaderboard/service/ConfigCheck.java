package io.leaderboard.service;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.io.FileSystemResource;
import org.yaml.snakeyaml.constructor.DuplicateKeyException;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;

/** Reads a configuration file before Spring does, which would answer a mistake in it with a stack trace. */
final class ConfigCheck {
    private static final Pattern TAB_INDENT = Pattern.compile(" *\\t\\h*[^\\h#]");

    /** YAML takes such a space for part of the key or the value, so the file may even parse. */
    private static final Pattern ODD_SPACE = Pattern.compile(" *(?:- )?[^\\h:#]*(?:: *)?[\\h&&[^ \\t]]");

    /** The parser's complaints quote the text that they are about. */
    private static final Pattern SECRET = Pattern.compile("(?i)(password|token|url)\\W*:|://.*@");

    /** YAML takes such a password for an anchor or a comment, and the value for empty. */
    private static final Pattern SWALLOWED = Pattern.compile("[^#]*(?i:password|token): +(?:&\\S+\\h*$|#\\S)");

    private static final String QUOTE_IT = "YAML cannot read the value as it is meant; put it in single quotes";

    private ConfigCheck() {}

    /** Returns the file, the line and the cause, or null if the file is valid YAML. */
    static @Nullable String mistake(Path file) {
        try {
            List<String> lines = Files.readAllLines(file);
            for (int i = 0; i < lines.size(); i++) {
                if (ODD_SPACE.matcher(lines.get(i)).lookingAt()) {
                    return at(file, i, "it has a no-break space or another special one; type an ordinary space");
                }
                if (SWALLOWED.matcher(lines.get(i)).lookingAt()) {
                    return at(file, i, QUOTE_IT);
                }
            }
            return syntaxMistake(file, lines);
        } catch (CharacterCodingException e) {
            return file + " is not UTF-8 text; save it as UTF-8";
        } catch (IOException | YAMLException e) {
            return "cannot read " + file + ": " + e.getMessage();
        }
    }

    private static @Nullable String syntaxMistake(Path file, List<String> lines) throws IOException {
        try {
            new YamlPropertySourceLoader().load(file.toString(), new FileSystemResource(file));
            return null;
        } catch (MarkedYAMLException e) {
            int line = e.getProblemMark().getLine();
            String text = line < lines.size() ? lines.get(line) : "";
            if (TAB_INDENT.matcher(text).lookingAt()) {
                return at(file, line, "it is indented with a tab; use spaces");
            }
            boolean mayQuote = SECRET.matcher(text).find() && !(e instanceof DuplicateKeyException);
            return at(file, line, mayQuote ? QUOTE_IT : e.getProblem());
        }
    }

    private static String at(Path file, int index, String cause) {
        return file + ", line " + (index + 1) + ": " + cause;
    }
}
