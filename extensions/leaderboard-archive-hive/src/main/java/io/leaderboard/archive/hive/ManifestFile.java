package io.leaderboard.archive.hive;

import static java.util.Objects.requireNonNull;

import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.archive.spi.Series;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import java.util.function.UnaryOperator;

/** A manifest as a properties file. */
final class ManifestFile {
    private ManifestFile() {}

    static void write(Path file, Manifest manifest) throws IOException {
        Series series = manifest.series();
        Properties all = new Properties();
        all.setProperty("copy_id", Long.toString(manifest.id()));
        all.setProperty("board", series.board());
        all.setProperty("partition_name", series.partition());
        all.setProperty("view_name", series.view());
        all.setProperty("period_id", manifest.period());
        all.setProperty("start_millis", Long.toString(manifest.startMillis()));
        all.setProperty("end_millis", Long.toString(manifest.endMillis()));
        all.setProperty("settings", manifest.format());
        all.setProperty("score_columns", Integer.toString(manifest.columns()));
        all.setProperty("decimals", Integer.toString(manifest.decimals()));
        all.setProperty("row_count", Long.toString(manifest.rows()));
        all.setProperty("total", Long.toString(manifest.total()));
        all.setProperty("checksum", manifest.checksum());
        try (OutputStream out = Files.newOutputStream(file)) {
            all.store(out, null);
        }
    }

    /** Empty if it has been deleted since it was listed. */
    static Optional<Manifest> read(Path file) throws IOException {
        Properties all = new Properties();
        UnaryOperator<String> field = name -> requireNonNull(all.getProperty(name), name);
        try (InputStream in = Files.newInputStream(file)) {
            all.load(in);
            return Optional.of(new Manifest(
                    Long.parseLong(field.apply("copy_id")),
                    new Series(field.apply("board"), field.apply("partition_name"), field.apply("view_name")),
                    field.apply("period_id"),
                    Long.parseLong(field.apply("start_millis")),
                    Long.parseLong(field.apply("end_millis")),
                    field.apply("settings"),
                    Integer.parseInt(field.apply("score_columns")),
                    Integer.parseInt(field.apply("decimals")),
                    Long.parseLong(field.apply("row_count")),
                    Long.parseLong(field.apply("total")),
                    field.apply("checksum")));
        } catch (NoSuchFileException gone) {
            return Optional.empty();
        } catch (RuntimeException e) {
            throw new IOException(file + " is not a manifest", e);
        }
    }
}
