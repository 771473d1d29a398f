package io.leaderboard.archive.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.leaderboard.archive.Archive;
import io.leaderboard.archive.ArchiveException;
import io.leaderboard.archive.spi.ArchivedRow;
import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.archive.spi.Series;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * An archive of Parquet files in Hive's partition layout, one file a period. It reads them itself, and needs no Hive. Any
 * number of boards can share one. Thread-safe.
 *
 * <p>The folder must be on a local or mounted file system with atomic renames, which every instance sees.
 */
public final class HiveArchive implements Archive {
    private final Layout layout;
    private final ParquetRows parquet = new ParquetRows();

    private interface FileWork<T> {
        T run() throws IOException;
    }

    private HiveArchive(Path folder) {
        layout = new Layout(folder);
    }

    /** Returns the archive in a folder, which is the Hive table's location. No I/O. */
    public static HiveArchive in(Path folder) {
        return new HiveArchive(folder.toAbsolutePath());
    }

    /**
     * Returns the statement that creates the external table {@code leaderboard_entries}. It is also in the jar under {@code
     * io/leaderboard/archive/hive/}.
     *
     * @param location the archive's folder as Hive sees it, such as {@code hdfs:///warehouse/leaderboards}
     */
    public static String tableDdl(String location) {
        try (InputStream file = requireNonNull(HiveArchive.class.getResourceAsStream("V1__leaderboard_archive.sql"))) {
            return new String(file.readAllBytes(), UTF_8)
                    .replace(
                            "${hivevar:location}",
                            location.replace("\\", "\\\\").replace("'", "\\'"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Makes the folder an archive unless it is one, and returns this archive. Until then it counts as being down. */
    public HiveArchive createSchema() {
        try {
            Disk.createFolders(layout.root());
            Files.write(layout.marker(), new byte[0]);
            return this;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void write(Manifest draft, Iterator<List<ArchivedRow>> batches) {
        checkMounted();
        try {
            Files.createDirectories(layout.period(draft));
            Disk.store(layout, draft);
            ParquetRows.write(layout.hiddenRows(draft), draft, batches);
            Disk.sync(layout.hiddenRows(draft));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void publish(Manifest manifest) {
        onFiles(() -> {
            Files.move(layout.hiddenRows(manifest), layout.visibleRows(manifest), StandardCopyOption.ATOMIC_MOVE);
            for (Path folder = layout.period(manifest);
                    folder != null && folder.startsWith(layout.root());
                    folder = folder.getParent()) {
                Disk.sync(folder);
            }
            Disk.store(layout, manifest);
            return manifest;
        });
    }

    @Override
    public void delete(Manifest copy) {
        onFiles(() -> {
            if (Files.exists(layout.manifest(copy))) {
                Disk.store(layout, copy.withChecksum(""));
                Files.deleteIfExists(layout.visibleRows(copy));
                Files.deleteIfExists(layout.hiddenRows(copy));
                Files.deleteIfExists(layout.metadata(copy));
                Files.delete(layout.manifest(copy));
            }
            return Disk.list(layout.period(copy)).isEmpty() && Files.deleteIfExists(layout.period(copy));
        });
    }

    @Override
    public List<Manifest> find(Series series, long fromMillis, long toMillis) {
        return onFiles(() -> Disk.manifestsIn(
                toMillis - fromMillis == 1
                        ? List.of(layout.period(series, fromMillis))
                        : Disk.list(layout.series(series)).stream()
                                .filter(period -> Layout.startsIn(period, fromMillis, toMillis))
                                .toList()));
    }

    @Override
    public List<Manifest> endedBy(String board, long millis, long afterId, int limit) {
        return onFiles(() -> {
            TreeMap<Long, Manifest> first = new TreeMap<>();
            for (Path partition : Disk.list(layout.board(board))) {
                for (Path view : Disk.list(partition)) {
                    List<Path> begun = Disk.list(view).stream()
                            .filter(period -> Layout.startsIn(period, Long.MIN_VALUE, millis))
                            .toList();
                    for (Manifest copy : Disk.manifestsIn(begun)) {
                        if (copy.endMillis() <= millis && copy.id() > afterId) {
                            first.put(copy.id(), copy);
                        }
                        if (first.size() > limit) {
                            first.pollLastEntry();
                        }
                    }
                }
            }
            return List.copyOf(first.values());
        });
    }

    @Override
    public List<ArchivedRow> rows(Manifest copy, long firstOrdinal, int count) {
        return onFiles(() -> {
            Path file = Files.exists(layout.hiddenRows(copy)) ? layout.hiddenRows(copy) : layout.visibleRows(copy);
            return Files.notExists(file) ? List.of() : parquet.range(file, copy, firstOrdinal, count);
        });
    }

    @Override
    public Map<Long, List<ArchivedRow>> lookUp(List<Manifest> copies, List<String> members) {
        return onFiles(() -> {
            Map<Long, List<ArchivedRow>> found = new HashMap<>();
            for (Manifest copy : copies) {
                found.put(copy.id(), parquet.lookUp(layout.visibleRows(copy), copy, Set.copyOf(members)));
            }
            return found;
        });
    }

    @Override
    public void writeMetadata(Manifest draft, Iterator<List<String>> batches) {
        checkMounted();
        try {
            ParquetTexts.write(layout.metadata(draft), batches);
            Disk.sync(layout.metadata(draft));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public Map<Long, String> metadata(Manifest copy, List<Long> ordinals) {
        return onFiles(() -> Files.notExists(layout.metadata(copy))
                ? Map.of()
                : ParquetTexts.read(layout.metadata(copy), new TreeSet<>(ordinals)));
    }

    @Override
    public String toString() {
        return "the Hive archive in " + layout.root();
    }

    /** Parquet reports a damaged file with unchecked exceptions of many kinds. */
    private <T> T onFiles(FileWork<T> work) {
        checkMounted();
        try {
            return work.run();
        } catch (IOException | RuntimeException e) {
            throw failure(e);
        }
    }

    private void checkMounted() {
        if (!Files.exists(layout.marker())) {
            throw new ArchiveException(layout.marker()
                    + " is missing: the folder is not mounted, or HiveArchive.createSchema() has not been called");
        }
    }

    private ArchiveException failure(Exception cause) {
        return new ArchiveException(this + " failed: " + cause, cause);
    }
}
