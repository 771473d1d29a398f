package io.leaderboard.examples;

import io.leaderboard.cli.output.Terminal;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.Stream;

/** How a command ended, and what it wrote. */
record Run(int exitCode, String out, String err) {
    /** Runs a command in this JVM. */
    static Run of(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = Main.run(new Terminal(out, new PrintWriter(err)), arguments);
        return new Run(exitCode, out.toString(), err.toString());
    }

    /** Replays a file with options that are separated by spaces. */
    static Run replay(Path file, String options) {
        return of(Stream.concat(Stream.of("replay", file.toString()), Stream.of(options.split(" ")))
                .filter(argument -> !argument.isEmpty())
                .toArray(String[]::new));
    }
}
