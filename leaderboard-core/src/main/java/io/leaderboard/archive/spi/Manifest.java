package io.leaderboard.archive.spi;

/**
 * Describes one copy of a period. Every attempt to copy a period has a manifest and rows of its own.
 *
 * @param id positive, and different for every copy in every archive
 * @param series the view that the period belongs to
 * @param period the period's id in its view
 * @param startMillis the period's first instant, since the epoch
 * @param endMillis the first instant after the period, since the epoch
 * @param format a version and the settings that order the rows, in at most 200 ASCII characters
 * @param columns how many columns a score has
 * @param decimals how many decimals each column keeps
 * @param rows how many rows the copy has once it is whole
 * @param total how many members the period had, which is more than {@code rows} if only the top is kept
 * @param checksum of the rows, in 64 hexadecimal digits; empty in a draft
 */
public record Manifest(
        long id,
        Series series,
        String period,
        long startMillis,
        long endMillis,
        String format,
        int columns,
        int decimals,
        long rows,
        long total,
        String checksum) {
    /** Returns whether the copy is whole and verified. Otherwise it is a draft, which no reader is shown. */
    public boolean isPublished() {
        return !checksum.isEmpty();
    }

    /** Returns whether the copy is of a board that keeps metadata. */
    public boolean hasMetadata() {
        return format.contains(";keepMetadata=true");
    }

    /** Returns the same manifest with a checksum, or as a draft for an empty one. */
    public Manifest withChecksum(String other) {
        return new Manifest(id, series, period, startMillis, endMillis, format, columns, decimals, rows, total, other);
    }
}
