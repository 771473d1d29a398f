package io.leaderboard.redis.internal.batch;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.internal.spi.Edge;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.Slice;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Codes;
import io.leaderboard.redis.internal.script.Feature;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.Script;
import io.leaderboard.redis.internal.script.Template;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Queries for {@code read.lua}. */
final class QueryBatch extends ReadBatch<Query, Slice> {
    private static final int QUERY_BYTES = 2 + Double.BYTES + 3 * Short.BYTES;
    private static final int LOOK_UPS_PER_QUERY = 2;
    private static final int ENTRIES_PER_LOOK_UP = 4;

    QueryBatch(Batcher batcher, ArrayDeque<ReadRequest<Query, Slice>> waiting) {
        super(batcher, waiting);
    }

    static ReadRequest<Query, Slice> request(Shard shard, Table table, List<Query> queries) {
        int work = 0;
        for (Query query : queries) {
            work += LOOK_UPS_PER_QUERY + (query.before() + query.after()) / ENTRIES_PER_LOOK_UP;
        }
        return new ReadRequest<>(
                shard,
                table,
                queries,
                work,
                queries.size() == 1 && queries.get(0).anchor() == Query.Anchor.INDEX);
    }

    @Override
    CompletableFuture<Optional<Answer<List<@Nullable Slice>>>> send() {
        return questions.size() == 1 && PlainRead.canAnswer(questions.get(0))
                ? askPlainly(
                        plain -> plain.range(questions.get(0)), (plain, reply) -> plain.slice(reply, questions.get(0)))
                : askScript();
    }

    @Override
    Script encode(Args args) {
        Set<Feature> features = format.featuresFor(List.of(table));
        for (Query query : questions) {
            boolean isMember = query.anchor() == Query.Anchor.MEMBER;
            if (query.bytes().length > 0) {
                features.add(isMember ? Feature.MEMBER : Feature.POSITION);
            }
            if (query.before() > 0 || query.after() > (isMember ? 1 : 0)) {
                features.add(Feature.RANGE);
            }
            if (query.ties()) {
                features.add(Feature.TIES);
            }
            args.add(ByteBuffer.allocate(QUERY_BYTES + query.bytes().length)
                    .put(Codes.of(query.anchor()))
                    .putDouble((double) query.index())
                    .putShort((short) query.before())
                    .putShort((short) query.after())
                    .put((byte) (query.ties() ? 1 : 0))
                    .putShort((short) query.bytes().length)
                    .put(query.bytes())
                    .array());
        }
        return format.script(Template.READ, features);
    }

    @Override
    List<@Nullable Slice> decode(List<Object> reply, int from) {
        long size = ReadFormat.size(reply);
        Edge edge = format.has(Feature.TOP) ? ReadFormat.edge(reply) : null;
        List<@Nullable Slice> slices = new ArrayList<>(questions.size());
        int at = from;
        for (Query query : questions) {
            long anchor = Replies.number(reply, at++);
            List<Position> entries = anchor >= 0 && query.before() + query.after() > 0
                    ? format.encoding().entries(Replies.bytes(reply, at++))
                    : List.of();
            boolean isLandmark = query.anchor() == Query.Anchor.LANDMARK || query.anchor() == Query.Anchor.SCORE;
            if (format.has(Feature.METADATA) && !entries.isEmpty() && !isLandmark) {
                ReadFormat.addMetadata(entries, Replies.list(reply, at++));
            }
            boolean ties = query.ties() && !entries.isEmpty();
            long better = ties ? Replies.number(reply, at++) : 0;
            long notWorse = ties ? Replies.number(reply, at++) : 0;
            slices.add(new Slice(size, anchor, Math.max(0, anchor - query.before()), entries, better, notWorse, edge));
        }
        return slices;
    }
}
