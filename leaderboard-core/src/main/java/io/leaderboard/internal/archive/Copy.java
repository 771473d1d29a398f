package io.leaderboard.internal.archive;

import io.leaderboard.archive.Archive;
import io.leaderboard.archive.ArchiveException;
import io.leaderboard.archive.spi.ArchivedRow;
import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.archive.spi.Series;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** One copy of a period in one archive. */
public record Copy(Archive archive, Manifest manifest) implements Rows {
    private static final int BATCH = 5_000;
    private static final int METADATA_BATCH = 1_000;

    /** Returns the copies of the period that starts at a time, drafts included. */
    public static List<Copy> allOf(Archive archive, Series series, long startMillis) {
        return archive.find(series, startMillis, startMillis + 1).stream()
                .map(manifest -> new Copy(archive, manifest))
                .toList();
    }

    public static String describe(Manifest manifest) {
        Series series = manifest.series();
        return "period " + manifest.period() + " of "
                + (series.partition().isEmpty() ? "" : "partition '" + series.partition() + "' of ") + "board '"
                + series.board() + "'";
    }

    /** Returns a manifest of the same period, without a checksum. */
    static Manifest draftOf(Manifest like, long id, String format, long rows, long total) {
        return new Manifest(
                id,
                like.series(),
                like.period(),
                like.startMillis(),
                like.endMillis(),
                format,
                like.columns(),
                like.decimals(),
                rows,
                total,
                "");
    }

    @Override
    public Iterator<List<ArchivedRow>> batches(long count) {
        return batches(0, count);
    }

    @Override
    public Iterator<List<String>> metadata(long count) {
        return Paged.ranges(
                0,
                count,
                METADATA_BATCH,
                (from, size) ->
                        metadataOf(LongStream.range(from, from + size).boxed().toList()));
    }

    /** Returns the positions of some of this copy's rows, with their metadata. */
    public List<Position> positions(List<ArchivedRow> rows, ScoreCodec codec) {
        List<String> texts = manifest.hasMetadata()
                ? metadataOf(rows.stream().map(ArchivedRow::ordinal).toList())
                : Collections.nCopies(rows.size(), "");
        return IntStream.range(0, rows.size())
                .mapToObj(i -> ArchivedSource.position(codec, rows.get(i)).withMetadata(texts.get(i)))
                .toList();
    }

    private List<String> metadataOf(List<Long> ordinals) {
        Map<Long, String> found = new HashMap<>();
        Paged.pieces(ordinals, METADATA_BATCH).forEach(piece -> found.putAll(archive.metadata(manifest, piece)));
        return ordinals.stream().map(ordinal -> found.getOrDefault(ordinal, "")).toList();
    }

    /** Returns the rows from one ordinal up to another. */
    List<ArchivedRow> range(long from, long to) {
        List<ArchivedRow> rows = new ArrayList<>();
        batches(from, to).forEachRemaining(rows::addAll);
        return rows;
    }

    /** Reads the copy back, and returns whether it has the manifest's count and checksum. */
    public boolean isIntact() {
        Checksum checksum = new Checksum();
        for (long from = 0; from < manifest.rows(); from += BATCH) {
            // This asks for a full batch even at the end, so that extra rows change the checksum too.
            checksum.add(archive.rows(manifest, from, BATCH));
        }
        if (manifest.hasMetadata()) {
            metadata(manifest.rows()).forEachRemaining(checksum::addMetadata);
        }
        return checksum.finish().equals(manifest.checksum());
    }

    public void checkIntact(String consequence) {
        if (!isIntact()) {
            throw new ArchiveException(
                    archive + " has lost or changed rows of " + describe(manifest) + ", " + consequence);
        }
    }

    public boolean equalsWhole(Rows other) {
        return other.manifest().rows() == manifest.rows()
                && Checksum.of(other.inFormatOf(manifest), manifest.rows()).equals(manifest.checksum());
    }

    /** Returns whether this is a copy of those rows, or of their top. */
    public boolean isCopyOf(Rows other) {
        return other.manifest().total() == manifest.total()
                && Checksum.of(other.inFormatOf(manifest), manifest.rows()).equals(manifest.checksum());
    }

    public void delete() {
        archive.delete(manifest);
    }

    private Iterator<List<ArchivedRow>> batches(long from, long to) {
        return Paged.ranges(from, to, BATCH, (next, size) -> {
            List<ArchivedRow> rows = archive.rows(manifest, next, size);
            if (rows.size() != size) {
                throw new ArchiveException(archive + " has " + rows.size() + " of the " + size + " rows from " + next
                        + " on of " + describe(manifest));
            }
            return rows;
        });
    }
}
