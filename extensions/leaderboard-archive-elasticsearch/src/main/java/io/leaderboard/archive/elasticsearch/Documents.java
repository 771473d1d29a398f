package io.leaderboard.archive.elasticsearch;

import static java.util.Objects.requireNonNull;

import io.leaderboard.archive.spi.ArchivedRow;
import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.archive.spi.Series;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Manifests and rows as documents. */
final class Documents {
    private Documents() {}

    static Map<String, Object> of(Manifest manifest) {
        Series series = manifest.series();
        return Map.ofEntries(
                Map.entry("copy_id", manifest.id()),
                Map.entry("board", series.board()),
                Map.entry("partition_name", series.partition()),
                Map.entry("view_name", series.view()),
                Map.entry("period_id", manifest.period()),
                Map.entry("start_millis", manifest.startMillis()),
                Map.entry("end_millis", manifest.endMillis()),
                Map.entry("settings", manifest.format()),
                Map.entry("score_columns", manifest.columns()),
                Map.entry("decimals", manifest.decimals()),
                Map.entry("row_count", manifest.rows()),
                Map.entry("total", manifest.total()),
                Map.entry("checksum", manifest.checksum()));
    }

    static Manifest manifest(Map<?, ?> source) {
        return new Manifest(
                number(source, "copy_id"),
                new Series(text(source, "board"), text(source, "partition_name"), text(source, "view_name")),
                text(source, "period_id"),
                number(source, "start_millis"),
                number(source, "end_millis"),
                text(source, "settings"),
                (int) number(source, "score_columns"),
                (int) number(source, "decimals"),
                number(source, "row_count"),
                number(source, "total"),
                text(source, "checksum"));
    }

    static Map<String, Object> of(Manifest copy, ArchivedRow row) {
        Map<String, Object> source = new LinkedHashMap<>();
        source.put("copy_id", Long.toString(copy.id()));
        source.put("ordinal", row.ordinal());
        source.put("member_rank", row.rank());
        source.put("member_id", row.member());
        source.put("achieved_nanos", row.nanos());
        for (int column = 0; column < row.score().length; column++) {
            source.put("score" + (column + 1), row.score()[column]);
        }
        return source;
    }

    static ArchivedRow row(Map<?, ?> source, int columns) {
        return new ArchivedRow(
                number(source, "ordinal"),
                number(source, "member_rank"),
                text(source, "member_id"),
                IntStream.rangeClosed(1, columns)
                        .mapToLong(column -> number(source, "score" + column))
                        .toArray(),
                number(source, "achieved_nanos"));
    }

    static Map<String, Object> ofMetadata(Manifest copy, long ordinal, String text) {
        return Map.of("copy_id", Long.toString(copy.id()), "ordinal", ordinal, "metadata", text);
    }

    static Map.Entry<Long, String> metadata(Map<?, ?> source) {
        return Map.entry(number(source, "ordinal"), text(source, "metadata"));
    }

    static long copyOf(Map<?, ?> row) {
        return Long.parseLong(text(row, "copy_id"));
    }

    private static long number(Map<?, ?> source, String field) {
        return ((Number) requireNonNull(source.get(field), field)).longValue();
    }

    private static String text(Map<?, ?> source, String field) {
        return (String) requireNonNull(source.get(field), field);
    }
}
