package io.leaderboard.bench.report;

import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Checks of the command line. */
public final class Arguments {
    private Arguments() {}

    /** Returns an option's value if it is in range. */
    public static int checkRange(String option, int value, int min, int max) {
        if (value < min || value > max) {
            throw new IllegalArgumentException(option + " must be from " + min + " to " + max + ", but is " + value);
        }
        return value;
    }

    /** Refuses a file that cannot be written, before minutes are spent on its figures. */
    public static void checkWritable(@Nullable Path file) {
        if (file == null) {
            return;
        }
        Path folder = file.toAbsolutePath().getParent();
        if (folder == null || Files.isDirectory(file)) {
            throw new IllegalArgumentException("cannot write " + file + ": it is a folder");
        }
        if (!Files.isDirectory(folder) || !Files.isWritable(Files.exists(file) ? file : folder)) {
            throw new IllegalArgumentException("cannot write " + file + ": its folder is missing, or it is read-only");
        }
    }
}
