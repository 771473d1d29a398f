package io.leaderboard.cli;

import io.leaderboard.cli.output.Terminal;
import java.io.BufferedReader;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;

/** One run of the command line in this process. */
record Run(int exitCode, String out, String err) {
    /** The URI comes from the environment, and {@code typed} is all that the user types. */
    static Run of(String uri, String typed, String... args) {
        return of(new StringWriter(), uri, typed, args);
    }

    static Run of(StringWriter out, String uri, String typed, String... args) {
        StringWriter err = new StringWriter();
        int exitCode = Main.run(
                new Session(new Terminal(out, new PrintWriter(err)), new BufferedReader(new StringReader(typed)), uri),
                args);
        return new Run(exitCode, out.toString(), err.toString());
    }
}
