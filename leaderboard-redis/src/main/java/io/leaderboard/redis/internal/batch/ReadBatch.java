package io.leaderboard.redis.internal.batch;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.StoreException;
import io.leaderboard.StoreException.Reason;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Feature;
import io.leaderboard.redis.internal.script.Invocation;
import io.leaderboard.redis.internal.script.Pipeline;
import io.leaderboard.redis.internal.script.Script;
import io.leaderboard.redis.internal.script.TableFormat;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The reads of a table that share a call. It tries plain commands where they can answer, and otherwise a script.
 *
 * @param <Q> a question, of which a read has several
 * @param <A> the answer to one question
 */
abstract class ReadBatch<Q, A> extends Batch<ReadRequest<Q, A>, Optional<Answer<List<@Nullable A>>>> {
    /** The most work in one call, counted in look-ups. */
    static final int MAX_WORK = 512;

    final Table table;
    final TableFormat format;
    final List<Q> questions = new ArrayList<>();
    private final int[] offsets;

    ReadBatch(Batcher batcher, ArrayDeque<ReadRequest<Q, A>> waiting) {
        super(batcher, take(waiting));
        table = requests.get(0).table;
        format = TableFormat.of(shard);

        // Many readers ask for the same top page, so equal questions are sent only once.
        Map<List<Q>, Integer> common = new HashMap<>();
        offsets = new int[requests.size()];
        for (int i = 0; i < offsets.length; i++) {
            ReadRequest<Q, A> read = requests.get(i);
            Integer known = read.isCommon ? common.putIfAbsent(read.questions, questions.size()) : null;
            offsets[i] = known == null ? questions.size() : known;
            if (known == null) {
                questions.addAll(read.questions);
            }
        }
    }

    private static <Q, A> List<ReadRequest<Q, A>> take(ArrayDeque<ReadRequest<Q, A>> waiting) {
        List<ReadRequest<Q, A>> taken = new ArrayList<>();
        Set<List<Q>> common = new HashSet<>();
        for (int work = 0; work < MAX_WORK && !waiting.isEmpty(); ) {
            ReadRequest<Q, A> read = waiting.remove();
            read.taken = read.items;
            taken.add(read);
            work += !read.isCommon || common.add(read.questions) ? read.work : 0;
        }
        return taken;
    }

    /** Adds the questions to the arguments, and returns the script for them. */
    abstract Script encode(Args args);

    /** Reads the answers, which begin at an index of the script's reply. */
    abstract List<@Nullable A> decode(List<Object> reply, int at);

    /** Asks with plain commands, and with the script if those cannot be used or give no answer. */
    final CompletableFuture<Optional<Answer<List<@Nullable A>>>> askPlainly(
            Function<PlainRead, Pipeline> commands,
            BiFunction<PlainRead, List<Object>, @Nullable Answer<List<@Nullable A>>> parse) {
        // A window's reader must know whether it is behind, and a score must come with its own metadata. A proxy may
        // send plain reads to a replica.
        if (table.window() != null || format.has(Feature.METADATA) || table.role() == Table.Role.READ_FROM_PRIMARY) {
            return askScript();
        }
        PlainRead plain = new PlainRead(batcher.keys.of(shard.id()), shard, table);
        long lowestVersion = batcher.seen.lowestVersion(shard);
        return start(new Invocation(batcher.scripts, commands.apply(plain), deadline()))
                .exceptionallyCompose(failure ->
                        Futures.unwrap(failure) instanceof StoreException store && store.reason() == Reason.REFUSED
                                ? completedFuture(List.of())
                                : failedFuture(failure))
                .thenCompose(reply -> {
                    Answer<List<@Nullable A>> answer = parse.apply(plain, reply);
                    if (answer == null || PlainRead.version(reply) < lowestVersion) {
                        return askScript();
                    }
                    batcher.seen.showed(shard, PlainRead.version(reply));
                    return completedFuture(Optional.of(answer));
                });
    }

    final CompletableFuture<Optional<Answer<List<@Nullable A>>>> askScript() {
        Args args = Args.onTable(batcher.keys, shard, table);
        Script script = encode(args);
        return ReadFormat.notOlderThanSeen(
                        batcher.scripts,
                        batcher.seen,
                        shard,
                        this::deadline,
                        () -> start(new Invocation(batcher.scripts, script, args, deadline(), false)))
                .thenApply(reply -> reply.isEmpty()
                        ? Optional.empty()
                        : ReadFormat.answer(reply, decode(reply, ReadFormat.headerLength(format))));
    }

    @Override
    final void answer(Optional<Answer<List<@Nullable A>>> result) {
        for (int i = 0; i < offsets.length; i++) {
            requests.get(i).answer(result, offsets[i]);
        }
    }

    @Override
    final boolean writes() {
        return false;
    }
}
