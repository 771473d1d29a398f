package io.leaderboard.bench.report;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;

/** Progress lines and files of figures. */
public final class Output {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Output() {}

    /** Says what is happening, on standard error: standard output holds only the report. */
    public static void progress(String message) {
        System.err.printf("[%3d s] %s%n", ManagementFactory.getRuntimeMXBean().getUptime() / 1_000, message);
    }

    /** Keeps figures as JSON. */
    public static void save(Path file, Object figures) throws IOException {
        Files.writeString(file, JSON.writerWithDefaultPrettyPrinter().writeValueAsString(figures) + "\n");
    }

    /** Reads what {@link #save} kept. */
    public static <T> T load(Path file, Class<T> type) {
        try {
            T figures = JSON.readerFor(type)
                    .with(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                    .readValue(file.toFile());
            if (figures == null) {
                throw new IOException("it holds none");
            }
            return figures;
        } catch (IOException e) {
            throw new IllegalArgumentException("cannot read figures from " + file + ": " + e.getMessage(), e);
        }
    }
}
