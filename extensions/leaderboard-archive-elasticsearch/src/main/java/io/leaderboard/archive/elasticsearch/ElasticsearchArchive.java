package io.leaderboard.archive.elasticsearch;

import static java.util.Objects.requireNonNull;

import co.elastic.clients.elasticsearch.ElasticsearchClient;
import co.elastic.clients.elasticsearch._types.FieldValue;
import co.elastic.clients.elasticsearch._types.query_dsl.Query;
import co.elastic.clients.json.JsonData;
import io.leaderboard.archive.Archive;
import io.leaderboard.archive.spi.ArchivedRow;
import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.archive.spi.Series;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * An archive in three Elasticsearch indices, behind the aliases {@code <prefix>-periods}, {@code <prefix>-entries} and
 * {@code <prefix>-metadata}. Any
 * number of boards can share one. Thread-safe.
 *
 * <p>The client needs its default Jackson mapper. Its timeouts apply, and it stays the caller's to close.
 */
public final class ElasticsearchArchive implements Archive {
    private static final Pattern PREFIX = Pattern.compile("[a-z0-9][a-z0-9_-]{0,99}");
    private static final int PAGE = 5_000;

    private final Index periods;
    private final Index entries;
    private final Index metadata;

    private ElasticsearchArchive(ElasticsearchClient client, String prefix) {
        periods = new Index(client, prefix, "periods");
        entries = new Index(client, prefix, "entries");
        metadata = new Index(client, prefix, "metadata");
    }

    /** Returns the archive with the prefix {@code leaderboard}. No I/O. */
    public static ElasticsearchArchive in(ElasticsearchClient client) {
        return in(client, "leaderboard");
    }

    /** Returns the archive whose indices have this prefix. No I/O. */
    public static ElasticsearchArchive in(ElasticsearchClient client, String prefix) {
        if (!PREFIX.matcher(requireNonNull(prefix, "prefix")).matches()) {
            throw new IllegalArgumentException("the prefix must match " + PREFIX + ", but is '" + prefix + "'");
        }
        return new ElasticsearchArchive(requireNonNull(client, "client"), prefix);
    }

    /**
     * Creates the indices and their aliases unless they exist, and returns this archive. Several instances may call it at
     * once: each waits up to ten seconds for an index that another has created. The mappings are in the jar under {@code
     * io/leaderboard/archive/elasticsearch/}.
     */
    public ElasticsearchArchive createSchema() {
        metadata.create();
        entries.create();
        periods.create();
        return this;
    }

    @Override
    public void write(Manifest draft, Iterator<List<ArchivedRow>> batches) {
        if (draft.hasMetadata()) {
            // Without the index this fails now, and leaves no draft that could not be deleted.
            metadata(draft, List.of(0L));
        }
        put(draft);
        batches.forEachRemaining(rows -> {
            Map<String, Map<String, Object>> documents = new LinkedHashMap<>();
            rows.forEach(row -> documents.put(id(draft, row.ordinal()), Documents.of(draft, row)));
            entries.put(documents);
        });
        entries.refresh();
    }

    @Override
    public void publish(Manifest manifest) {
        put(manifest);
    }

    @Override
    public void delete(Manifest copy) {
        put(copy.withChecksum(""));
        deleteRows(entries, copy);
        if (copy.hasMetadata()) {
            deleteRows(metadata, copy);
        }
        periods.delete(List.of(Long.toString(copy.id())));
        periods.refresh();
    }

    @Override
    public List<Manifest> find(Series series, long fromMillis, long toMillis) {
        List<Manifest> found = new ArrayList<>();
        List<Manifest> page;
        do {
            page = manifests(
                    PAGE,
                    idAbove(found.isEmpty() ? 0 : found.get(found.size() - 1).id()),
                    is("board", series.board()),
                    is("partition_name", series.partition()),
                    is("view_name", series.view()),
                    between("start_millis", fromMillis, toMillis - 1));
            found.addAll(page);
        } while (page.size() == PAGE);
        return found;
    }

    @Override
    public List<Manifest> endedBy(String board, long millis, long afterId, int limit) {
        return manifests(limit, idAbove(afterId), is("board", board), between("end_millis", Long.MIN_VALUE, millis));
    }

    /** A range of ordinals has no offset, so the limit on the result window does not apply. */
    @Override
    public List<ArchivedRow> rows(Manifest copy, long firstOrdinal, int count) {
        return entries
                .search(
                        "ordinal",
                        count,
                        is("copy_id", Long.toString(copy.id())),
                        between("ordinal", firstOrdinal, firstOrdinal + count - 1))
                .stream()
                .map(source -> Documents.row(source, copy.columns()))
                .toList();
    }

    @Override
    public Map<Long, List<ArchivedRow>> lookUp(List<Manifest> copies, List<String> members) {
        Map<Long, List<ArchivedRow>> found = new HashMap<>();
        int copiesAtOnce = PAGE / members.size();
        for (int from = 0; from < copies.size(); from += copiesAtOnce) {
            List<String> ids = copies.stream()
                    .skip(from)
                    .limit(copiesAtOnce)
                    .map(copy -> Long.toString(copy.id()))
                    .toList();
            entries.search(
                            "ordinal",
                            ids.size() * members.size(),
                            isOneOf("copy_id", ids),
                            isOneOf("member_id", members))
                    .forEach(source -> found.computeIfAbsent(Documents.copyOf(source), id -> new ArrayList<>())
                            .add(Documents.row(source, copies.get(0).columns())));
        }
        return found;
    }

    @Override
    public void writeMetadata(Manifest draft, Iterator<List<String>> batches) {
        long ordinal = 0;
        while (batches.hasNext()) {
            Map<String, Map<String, Object>> documents = new LinkedHashMap<>();
            for (String text : batches.next()) {
                if (!text.isEmpty()) {
                    documents.put(id(draft, ordinal), Documents.ofMetadata(draft, ordinal, text));
                }
                ordinal++;
            }
            if (!documents.isEmpty()) {
                metadata.put(documents);
            }
        }
        metadata.refresh();
    }

    @Override
    public Map<Long, String> metadata(Manifest copy, List<Long> ordinals) {
        return metadata
                .search(
                        "ordinal",
                        ordinals.size(),
                        is("copy_id", Long.toString(copy.id())),
                        isOneOf(
                                "ordinal",
                                ordinals.stream().map(String::valueOf).toList()))
                .stream()
                .map(Documents::metadata)
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public String toString() {
        return "the Elasticsearch archive '" + periods.prefix() + "'";
    }

    private static void deleteRows(Index index, Manifest copy) {
        for (long from = 0; from < copy.rows(); from += PAGE) {
            index.delete(LongStream.range(from, Math.min(copy.rows(), from + PAGE))
                    .mapToObj(ordinal -> id(copy, ordinal))
                    .toList());
        }
        index.refresh();
    }

    private void put(Manifest manifest) {
        periods.put(Map.of(Long.toString(manifest.id()), Documents.of(manifest)));
        periods.refresh();
    }

    private List<Manifest> manifests(int limit, Query... filters) {
        return periods.search("copy_id", limit, filters).stream()
                .map(Documents::manifest)
                .toList();
    }

    private static String id(Manifest copy, long ordinal) {
        return copy.id() + "-" + ordinal;
    }

    private static Query idAbove(long id) {
        return between("copy_id", id + 1, Long.MAX_VALUE);
    }

    private static Query is(String field, String value) {
        return Query.of(query -> query.term(term -> term.field(field).value(value)));
    }

    private static Query isOneOf(String field, List<String> values) {
        return Query.of(query -> query.terms(terms -> terms.field(field)
                .terms(any -> any.value(values.stream().map(FieldValue::of).toList()))));
    }

    /** Untyped, since the client's numeric range takes doubles. */
    private static Query between(String field, long first, long last) {
        return Query.of(query -> query.range(range -> range.untyped(
                bounds -> bounds.field(field).gte(JsonData.of(first)).lte(JsonData.of(last)))));
    }
}
