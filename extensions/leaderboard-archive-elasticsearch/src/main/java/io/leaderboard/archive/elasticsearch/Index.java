package io.leaderboard.archive.elasticsearch;

import static java.util.Objects.requireNonNull;

import co.elastic.clients.elasticsearch.ElasticsearchClient;
import co.elastic.clients.elasticsearch._types.ElasticsearchException;
import co.elastic.clients.elasticsearch._types.ErrorCause;
import co.elastic.clients.elasticsearch._types.ShardStatistics;
import co.elastic.clients.elasticsearch._types.query_dsl.Query;
import co.elastic.clients.elasticsearch.core.BulkResponse;
import co.elastic.clients.elasticsearch.core.SearchResponse;
import co.elastic.clients.elasticsearch.core.bulk.BulkOperation;
import co.elastic.clients.elasticsearch.core.bulk.BulkResponseItem;
import co.elastic.clients.elasticsearch.indices.TranslogDurability;
import io.leaderboard.archive.ArchiveException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/**
 * One index, reached through its alias. Elasticsearch reports many failures inside a successful response, and each is an
 * exception here.
 *
 * @param kind {@code periods}, {@code entries} or {@code metadata}
 */
record Index(ElasticsearchClient client, String prefix, String kind) {
    private static final Duration START_PATIENCE = Duration.ofSeconds(10);
    private static final Duration START_CHECK_PAUSE = Duration.ofMillis(100);

    private interface Request<T> {
        T send() throws IOException;
    }

    void create() {
        boolean created = send(() -> {
            if (client.indices().existsAlias(request -> request.name(alias())).value()) {
                return false;
            }
            try (InputStream mappings = requireNonNull(Index.class.getResourceAsStream(kind + "-v1.json"))) {
                return client.indices()
                        .create(request -> request.withJson(mappings)
                                .index(alias() + "-v1")
                                .aliases(alias(), alias -> alias)
                                // The default, said here so that no template can put off syncing to disk.
                                .settings(settings ->
                                        settings.translog(log -> log.durability(TranslogDurability.Request))))
                        .acknowledged();
            } catch (ElasticsearchException e) {
                if ("resource_already_exists_exception".equals(e.error().type())) {
                    return false;
                }
                throw e;
            }
        });
        if (!created) {
            awaitShards();
        }
    }

    /** Requires the alias, so that a missing index is not created with guessed mappings. */
    void put(Map<String, Map<String, Object>> documentsById) {
        bulk(documentsById.entrySet().stream()
                .map(document -> BulkOperation.of(operation -> operation.index(
                        index -> index.id(document.getKey()).requireAlias(true).document(document.getValue()))))
                .toList());
    }

    void delete(List<String> ids) {
        bulk(ids.stream()
                .map(id -> BulkOperation.of(operation -> operation.delete(delete -> delete.id(id))))
                .toList());
    }

    /** Shows every write so far to searches. */
    void refresh() {
        ShardStatistics shards = send(() -> client.indices().refresh(request -> request.index(alias())))
                .shards();
        if (shards != null && shards.failed().intValue() > 0) {
            throw new ArchiveException("some shards of " + alias() + " were not refreshed: " + shards.failures());
        }
    }

    /** Returns the first documents that pass all filters, in the order of a field. */
    List<Map<?, ?>> search(String order, int limit, Query... filters) {
        SearchResponse<Object> response = send(() -> client.search(
                request -> request.index(alias())
                        .query(query -> query.bool(all -> all.filter(List.of(filters))))
                        .sort(sort -> sort.field(field -> field.field(order)))
                        .size(limit)
                        .trackTotalHits(track -> track.enabled(false))
                        .allowPartialSearchResults(false),
                Object.class));
        if (response.timedOut() || response.shards().failed().intValue() > 0) {
            throw new ArchiveException("a search of " + alias() + " did not finish on every shard");
        }
        return response.hits().hits().stream()
                .<Map<?, ?>>map(hit -> (Map<?, ?>) requireNonNull(hit.source()))
                .toList();
    }

    /**
     * An index shows before its shards have started, and only its creator waits for them. This asks by searching, since
     * the health API needs a cluster privilege. An index that stays down is left for later calls to report.
     */
    private void awaitShards() {
        long end = System.nanoTime() + START_PATIENCE.toNanos();
        while (!isSearchable()
                && end - System.nanoTime() > 0
                && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(START_CHECK_PAUSE.toNanos());
        }
    }

    private boolean isSearchable() {
        try {
            search("copy_id", 0);
            return true;
        } catch (ArchiveException notYet) {
            return false;
        }
    }

    private void bulk(List<BulkOperation> operations) {
        BulkResponse response =
                send(() -> client.bulk(request -> request.index(alias()).operations(operations)));
        for (BulkResponseItem item : response.items()) {
            ErrorCause error = item.error();
            if (error != null) {
                throw new ArchiveException("Elasticsearch refused document " + item.id() + " of " + alias() + ": "
                        + error.type() + ", " + error.reason());
            }
        }
    }

    private <T> T send(Request<T> request) {
        try {
            return request.send();
        } catch (IOException | RuntimeException e) {
            String hint = e instanceof ElasticsearchException refusal
                            && "index_not_found_exception"
                                    .equals(refusal.error().type())
                    ? ". The indices come from ElasticsearchArchive.createSchema()"
                    : "";
            throw new ArchiveException("a request to Elasticsearch for " + alias() + " failed: " + e + hint, e);
        }
    }

    private String alias() {
        return prefix + "-" + kind;
    }
}
