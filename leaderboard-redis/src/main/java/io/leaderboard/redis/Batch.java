package io.leaderboard.redis;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.LeaderboardException;
import io.leaderboard.StoreException;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.store.Ack;
import io.leaderboard.internal.store.Shard;
import io.leaderboard.internal.store.Write;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Writes that travel in one script call, from their queue to their answers. */
final class Batch {
    private static final int MAX_WRITES = 128;
    private static final int MAX_STEP_REPLACING_WRITES = 4;
    private static final long DONE = 0;
    private static final long NOT_OPEN = 1;
    private static final long AGAIN = 3;
    private static final long OUT_OF_STEP = 4;

    private final GroupCommit commit;
    private final Keys.OfShard keys;
    private final Shard shard;
    private final List<Write> writes;
    private final List<Request> owners;
    private final long sequence;
    private @Nullable Invocation invocation;
    private boolean withdrawn;
    private boolean wasInDoubt;

    private Batch(GroupCommit commit, Keys.OfShard keys, List<Write> writes, List<Request> owners) {
        this.commit = commit;
        this.keys = keys;
        this.writes = writes;
        this.owners = owners;
        shard = owners.get(0).shard;
        sequence = commit.nextSequence();
    }

    /** Takes writes from the head of the queue for as long as they can share a call. Returns null if none waits. */
    static @Nullable Batch takeFrom(ArrayDeque<Request> waiting, GroupCommit commit, Keys.OfShard keys) {
        List<Write> writes = new ArrayList<>();
        List<Request> owners = new ArrayList<>();
        while (!waiting.isEmpty()) {
            Request request = waiting.element();
            if (!request.hasWaiting()) {
                waiting.remove();
            } else if (writes.isEmpty()
                    || (writes.size() < limit(writes.get(0))
                            && canShare(owners.get(0), writes.get(0), request)
                            && follows(writes.get(writes.size() - 1), request.peek()))) {
                writes.add(request.take());
                owners.add(request);
            } else {
                break;
            }
        }
        return writes.isEmpty() ? null : new Batch(commit, keys, writes, owners);
    }

    private static int limit(Write first) {
        return replacesSteps(first) ? MAX_STEP_REPLACING_WRITES : MAX_WRITES;
    }

    /** Such a write removes every step that the member has in a window, which can be thousands. */
    private static boolean replacesSteps(Write write) {
        return write.kind() != Write.Kind.SUBMIT && write.targets().stream().anyMatch(table -> table.window() != null);
    }

    private static boolean canShare(Request first, Write firstWrite, Request next) {
        Write write = next.peek();
        return write.kind().scores() == firstWrite.kind().scores()
                && write.targets().equals(firstWrite.targets())
                && replacesSteps(write) == replacesSteps(firstWrite)
                && next.shard
                        .rules()
                        .eventIdRetention()
                        .equals(first.shard.rules().eventIdRetention());
    }

    /** The script checks a batch's first step and stores its last, so those between must be unbroken. */
    private static boolean follows(Write last, Write next) {
        Write.Step before = last.step();
        Write.Step step = next.step();
        if (before == null || step == null) {
            return before == null && step == null;
        }
        return before.to() == step.from() && before.source().equals(step.source());
    }

    /** Never fails: a failure becomes every write's end. */
    CompletableFuture<List<Ack>> send() {
        long start = System.nanoTime();
        return Futures.done()
                .thenCompose(ignored -> invoke(
                        BatchFormat.encode(shard, keys, writes, commit.writer, sequence, commit.serverClock.millis())))
                .exceptionally(failure -> Collections.nCopies(writes.size(), Ack.failed(asFailure(failure))))
                .whenComplete((acks, failure) -> commit.report(shard.board(), writes.size(), start));
    }

    private CompletableFuture<List<Ack>> invoke(Args args) {
        // Earlier callers give up by themselves; the batch lasts as long as its last one waits.
        long deadline = owners.get(owners.size() - 1).deadline;
        Invocation call =
                new Invocation(commit.scripts, Wire.of(shard.rules().codec()).writeScript(), args, deadline, true);
        if (!track(call)) {
            return new CompletableFuture<>();
        }
        return call.start().thenCompose(reply -> {
            commit.serverClock.observe(Replies.number(reply, 1));
            long status = Replies.number(reply, 0);
            if (status == DONE) {
                return completedFuture(BatchFormat.decode(shard, Replies.bytes(reply, 2), writes.size()));
            }
            if (status == AGAIN) {
                return invoke(args);
            }
            if (status == OUT_OF_STEP) {
                throw Write.Step.refusal();
            }
            if (status == NOT_OPEN) {
                return shard.opener().get().thenCompose(ignored -> invoke(args));
            }
            throw new StoreException(
                    StoreException.Reason.UNAVAILABLE,
                    "the server took the batch for an old one; has its clock jumped?",
                    true,
                    null);
        });
    }

    /** A later step's failure knows nothing of an earlier sending that went unanswered. */
    private synchronized LeaderboardException asFailure(Throwable thrown) {
        LeaderboardException failure = Futures.asFailure(thrown);
        return failure instanceof StoreException store && !store.mayHaveApplied() && isInDoubt()
                ? new StoreException(store.reason(), String.valueOf(store.getMessage()), true, store)
                : failure;
    }

    private boolean isInDoubt() {
        return wasInDoubt || (invocation != null && invocation.isInDoubt());
    }

    private synchronized boolean track(Invocation call) {
        wasInDoubt = isInDoubt();
        invocation = call;
        return !withdrawn;
    }

    /** Makes sure that the batch is never applied, and returns true, unless it has been sent. */
    synchronized boolean withdraw() {
        withdrawn = !wasInDoubt && (invocation == null || invocation.withdraw());
        return withdrawn;
    }

    synchronized @Nullable Throwable lastFailure() {
        return invocation == null ? null : invocation.lastFailure();
    }

    /** Returns the requests that still wait for this batch, in order. */
    List<Request> unanswered() {
        return owners.stream()
                .distinct()
                .filter(request -> !request.isAnswered())
                .toList();
    }

    /** Gives each write its end, and returns the requests that are complete now. */
    List<Request> answer(List<Ack> acks) {
        List<Request> ended = new ArrayList<>();
        for (int i = 0; i < acks.size(); i++) {
            if (owners.get(i).answer(acks.get(i))) {
                ended.add(owners.get(i));
            }
        }
        return ended;
    }
}
