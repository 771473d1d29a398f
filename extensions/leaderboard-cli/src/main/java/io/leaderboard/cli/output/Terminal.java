package io.leaderboard.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.regex.Pattern;

/** Where a command writes: its result to {@code out}, everything else to {@code err}. */
public record Terminal(Writer out, PrintWriter err) {
    /** Passes over a bracket, which starts an IPv6 host or a hint such as {@code redis://[[user]:password@]host}. */
    private static final Pattern CREDENTIALS =
            Pattern.compile("(:/++)(?!\\[).*(?=@)|((?i:password)=).*", Pattern.DOTALL);

    /** Writes one line of the result. */
    public void print(String line) throws IOException {
        out.write(line + "\n");
    }

    /** Writes one line beside the result. It may quote a mistyped argument, so a URI's password is taken out. */
    public void note(String message) {
        err.println(Text.printable(withoutPassword(message)));
        err.flush();
    }

    static String withoutPassword(String text) {
        return CREDENTIALS.matcher(text).replaceAll("$1$2***");
    }

    /** Writes UTF-8 to this process's output. {@code System.out} would hide a full disk, and follow the locale's character set. */
    public static Terminal ofProcess() {
        return new Terminal(
                new BufferedWriter(new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8)),
                new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true));
    }
}
