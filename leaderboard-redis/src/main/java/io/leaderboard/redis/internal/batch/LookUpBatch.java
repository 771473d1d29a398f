package io.leaderboard.redis.internal.batch;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Script;
import io.leaderboard.redis.internal.script.TableFormat;
import io.leaderboard.redis.internal.script.Template;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Members for {@code look-up.lua}. One that is not ranked has no answer. */
final class LookUpBatch extends ReadBatch<byte[], Position> {
    LookUpBatch(Batcher batcher, ArrayDeque<ReadRequest<byte[], Position>> waiting) {
        super(batcher, waiting);
    }

    @Override
    CompletableFuture<Optional<Answer<List<@Nullable Position>>>> send() {
        return askPlainly(plain -> plain.lookUp(questions), (plain, reply) -> plain.positions(reply, questions));
    }

    @Override
    Script encode(Args args) {
        args.add(questions.size()).addJoined(questions);
        return TableFormat.script(Template.LOOK_UP, shard, table);
    }

    @Override
    List<@Nullable Position> decode(List<Object> reply, int at) {
        return ReadFormat.states(reply, at, questions, format);
    }
}
