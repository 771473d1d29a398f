package io.leaderboard.redis.internal.batch;

import io.leaderboard.StoreException;
import io.leaderboard.StoreException.Reason;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.Exclusions;
import io.leaderboard.internal.spi.Owners;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Codes;
import io.leaderboard.redis.internal.script.Invocation;
import io.leaderboard.redis.internal.script.Refusable;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.Script;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The writes that are sent in one script call. If the shard cannot take them yet, the batch keeps its place and its number. */
final class WriteBatch extends Batch<WriteRequest, List<Ack>> implements Refusable {
    private static final Codes.Reply[] REPLIES = Codes.Reply.values();

    private final List<Write> writes;
    private final WriteFormat format;
    private final String writer;
    private final long sequence;
    private final long serverMillis;

    WriteBatch(Batcher batcher, Grouping.Group group) {
        super(batcher, group.owners());
        writes = group.writes();
        format = new WriteFormat(shard, writes);

        // Each revision of the settings has its own queue, and so needs its own record of the last batch.
        int revision = Owners.revision(shard.owner());
        writer = revision == 0 ? batcher.writer : batcher.writer + "+" + revision;
        sequence = batcher.sequence.incrementAndGet();
        serverMillis = batcher.serverClock.now();
    }

    @Override
    CompletableFuture<List<Ack>> send() {
        long start = System.nanoTime();
        return start(new Invocation(batcher.scripts, this, deadline()))
                .thenApply(this::acksOf)
                .whenComplete((acks, failure) -> batcher.report(shard.board(), writes.size(), start));
    }

    @Override
    public Script script() {
        return format.script();
    }

    @Override
    public Args args() {
        return format.encode(
                batcher.keys,
                newestExclusions(),
                writer,
                sequence,
                serverMillis,
                batcher.seen.expectation(shard, writer));
    }

    @Override
    public @Nullable Supplier<CompletableFuture<Void>> remedyFor(List<Object> reply) {
        batcher.serverClock.observe(Replies.number(reply, 1));
        return switch (REPLIES[(int) Replies.number(reply, 0)]) {
            case DONE -> null;
            case AGAIN -> Futures::done;
            case NOT_OPEN -> () -> open(reply.size() > 2 ? Replies.number(reply, 2) : 0);
            case BEHIND -> () -> batcher.seen.refusedBatch(shard, Replies.number(reply, 2));
            case OUT_OF_STEP -> throw Write.Step.refusal();
            case OUTDATED ->
                throw new StoreException(
                        Reason.UNAVAILABLE,
                        "the server took the batch for an old one; has its clock jumped?",
                        true,
                        null);
        };
    }

    private Exclusions newestExclusions() {
        Exclusions newest = shard.exclusions().get();
        for (WriteRequest request : requests) {
            Exclusions known = request.shard.exclusions().equals(shard.exclusions())
                    ? newest
                    : request.shard.exclusions().get();
            newest = known.version() > newest.version() ? known : newest;
        }
        return newest;
    }

    /** Any caller that still waits can open the shard for all. */
    private CompletableFuture<Void> open(long exclusions) {
        WriteRequest waiting = requests.stream()
                .filter(request -> !request.isDone())
                .findFirst()
                .orElseThrow(() -> new StoreException(Reason.UNAVAILABLE, "no caller waits for the shard to open"));
        return waiting.opener.open(waiting.shard, exclusions);
    }

    private List<Ack> acksOf(List<Object> reply) {
        List<Ack> acks = format.decode(Replies.bytes(reply, 2));

        // A score that leaves the first table unchanged may have changed another, or used an attempt.
        boolean scores = writes.get(0).kind().scores();
        for (Ack ack : acks) {
            if (ack.status() == Ack.Status.APPLIED || (scores && ack.status() == Ack.Status.UNCHANGED)) {
                batcher.seen.applied(shard, writer, sequence, Replies.number(reply, 3), Replies.number(reply, 1));
                break;
            }
        }
        return acks;
    }

    @Override
    void answer(List<Ack> acks) {
        for (int i = 0; i < acks.size(); i++) {
            requests.get(i).answer(acks.get(i));
        }
    }

    @Override
    boolean writes() {
        return true;
    }
}
