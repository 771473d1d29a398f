package io.leaderboard.archive.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.archive.spi.Series;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;

/** Where the files are. Hive passes over those whose names start with an underscore. */
record Layout(Path root) {
    static final String MANIFEST = ".manifest";

    private static final String START = "period_start=";
    private static final Pattern PLAIN = Pattern.compile("[a-z0-9]([a-z0-9._-]{0,62}[a-z0-9])?");
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSS'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** Tells an archive without periods from a volume that is not mounted. */
    Path marker() {
        return root.resolve("_leaderboard_archive_v1");
    }

    Path board(String name) {
        return root.resolve("board_key=" + key(name));
    }

    Path series(Series series) {
        return board(series.board())
                .resolve("partition_key=" + key(series.partition()))
                .resolve("view_name=" + key(series.view()));
    }

    Path period(Manifest copy) {
        return period(copy.series(), copy.startMillis());
    }

    Path period(Series series, long startMillis) {
        return series(series).resolve(START + TIME.format(Instant.ofEpochMilli(startMillis)));
    }

    static boolean startsIn(Path period, long fromMillis, long toMillis) {
        String name = period.getFileName().toString();
        if (!name.startsWith(START)) {
            return false;
        }
        long start = TIME.parse(name.substring(START.length()), Instant::from).toEpochMilli();
        return start >= fromMillis && start < toMillis;
    }

    Path manifest(Manifest copy) {
        return period(copy).resolve("_" + copy.id() + MANIFEST);
    }

    Path hiddenRows(Manifest copy) {
        return period(copy).resolve("_" + copy.id() + ".draft");
    }

    Path metadata(Manifest copy) {
        return period(copy).resolve("_" + copy.id() + ".metadata");
    }

    Path visibleRows(Manifest copy) {
        return period(copy).resolve(copy.id() + ".parquet");
    }

    /** Escaping would outgrow a file name, and some file systems fold case or accents. So any other name is hashed. */
    private static String key(String name) {
        if (name.isEmpty()) {
            return "~";
        }
        try {
            return PLAIN.matcher(name).matches()
                    ? name
                    : "~"
                            + HexFormat.of()
                                    .formatHex(
                                            MessageDigest.getInstance("SHA-256").digest(name.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
