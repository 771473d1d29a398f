/** Finished periods in Elasticsearch. Start at {@link io.leaderboard.archive.elasticsearch.ElasticsearchArchive}. */
@NullMarked
package io.leaderboard.archive.elasticsearch;

import org.jspecify.annotations.NullMarked;
