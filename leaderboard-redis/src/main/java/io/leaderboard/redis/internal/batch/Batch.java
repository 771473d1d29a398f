package io.leaderboard.redis.internal.batch;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.LeaderboardException;
import io.leaderboard.StoreException;
import io.leaderboard.StoreException.Reason;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.Exclusions;
import io.leaderboard.internal.spi.Owners;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.EncodingFormat;
import io.leaderboard.redis.internal.script.Invocation;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Replies;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The writes that are sent in one script call. */
final class Batch {

    private static final long DONE = 0;
    private static final long NOT_OPEN = 1;
    private static final long AGAIN = 3;
    private static final long OUT_OF_STEP = 4;
    private static final long BEHIND = 5;

    private final GroupCommit commit;
    private final Keys.OfShard keys;
    private final Shard shard;
    private final List<Write> writes;
    private final List<Request> owners;
    private final String writer;
    private final long sequence;
    private final long lagBefore;
    private final long serverMillis;
    private @Nullable Invocation invocation;
    private long waitedBefore;
    private boolean opening;
    private boolean withdrawn;
    private boolean wasInDoubt;

    /** @param lagBefore how far the queue's clock is behind {@link System#nanoTime()} */
    Batch(GroupCommit commit, Keys.OfShard keys, Grouping.Group group, long lagBefore) {
        this.commit = commit;
        this.keys = keys;
        this.lagBefore = lagBefore;
        writes = group.writes();
        owners = group.owners();
        shard = owners.get(0).shard;
        // Each revision of the settings has its own queue, and so needs its own record of the last batch.
        int revision = Owners.revision(shard.owner());
        writer = revision == 0 ? commit.writer : commit.writer + "+" + revision;
        sequence = commit.nextSequence();
        serverMillis = commit.serverClock.now();
    }

    /** The future never fails. A failure is reported in the {@link Ack} of every write. */
    CompletableFuture<List<Ack>> send() {
        long start = System.nanoTime();
        return Futures.done()
                .thenCompose(ignored -> invoke(encode()))
                .exceptionally(failure -> Collections.nCopies(writes.size(), Ack.failed(asFailure(failure))))
                .whenComplete((acks, failure) -> commit.report(shard.board(), writes.size(), start));
    }

    private Args encode() {
        Exclusions newest = shard.exclusions().get();
        for (Request owner : owners) {
            Exclusions known = owner.shard.exclusions().get();
            newest = known.version() > newest.version() ? known : newest;
        }
        return BatchFormat.encode(
                shard, keys, writes, newest, writer, sequence, serverMillis, commit.seen.expectation(shard, writer));
    }

    private CompletableFuture<List<Ack>> invoke(Args args) {
        // The batch has the deadline of its last caller. The queue times out the earlier callers.
        long deadline = owners.get(owners.size() - 1).deadline + lagBefore + waited();
        Invocation call = new Invocation(
                commit.scripts, EncodingFormat.of(shard).scripts().write(), args, deadline, true);
        if (!track(call)) {
            return new CompletableFuture<>();
        }
        return call.start().thenCompose(reply -> {
            commit.serverClock.observe(Replies.number(reply, 1));
            long status = Replies.number(reply, 0);
            if (status == DONE) {
                List<Ack> acks = BatchFormat.decode(shard, Replies.bytes(reply, 2), writes.size());
                if (hasChangedAnything(acks)) {
                    commit.seen.applied(shard, writer, sequence, Replies.number(reply, 3), Replies.number(reply, 1));
                }
                return completedFuture(acks);
            }
            if (status == BEHIND) {
                return pausingFor(() -> commit.seen.refusedBatch(shard, Replies.number(reply, 2)))
                        .thenCompose(ignored -> invoke(encode()));
            }
            if (status == AGAIN) {
                return invoke(args);
            }
            if (status == OUT_OF_STEP) {
                throw Write.Step.refusal();
            }
            if (status == NOT_OPEN) {
                return pausingFor(() -> askToOpen(reply.size() > 2 ? Replies.number(reply, 2) : 0))
                        .thenCompose(ignored -> invoke(encode()));
            }
            throw new StoreException(
                    Reason.UNAVAILABLE, "the server took the batch for an old one; has its clock jumped?", true, null);
        });
    }

    /** A score that leaves the first table unchanged may have changed another, or used an attempt. */
    private boolean hasChangedAnything(List<Ack> acks) {
        boolean scores = writes.get(0).kind().scores();
        for (int i = 0; i < acks.size(); i++) {
            Ack.Status status = acks.get(i).status();
            if (status == Ack.Status.APPLIED || (scores && status == Ack.Status.UNCHANGED)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Opens or examines the shard. Each step of that has its own deadline, so the time does not count against the writes'
     * deadlines, unless the server is down.
     */
    private CompletableFuture<Void> pausingFor(Supplier<CompletableFuture<Void>> work) {
        long start = System.nanoTime();
        synchronized (this) {
            track(null);
            opening = true;
        }
        return work.get().handle((ignored, thrown) -> {
            LeaderboardException failure = thrown == null ? null : Futures.asFailure(thrown);
            Reason reason = failure instanceof StoreException store ? store.reason() : null;
            synchronized (this) {
                waitedBefore += Reason.UNAVAILABLE == reason ? 0 : System.nanoTime() - start;
                opening = false;
            }
            if (failure instanceof StoreException store && store.mayHaveApplied()) {
                // Only a step of the opening may have applied. None of the writes has.
                throw new StoreException(store.reason(), String.valueOf(store.getMessage()), false, store);
            }
            if (failure != null) {
                throw failure;
            }
            return null;
        });
    }

    /** Any caller that still waits can open the shard for all. */
    private CompletableFuture<Void> askToOpen(long exclusions) {
        for (Request owner : owners) {
            CompletableFuture<Void> started = owner.askToOpen(exclusions);
            if (started != null) {
                return started;
            }
        }
        return CompletableFuture.failedFuture(
                new StoreException(Reason.UNAVAILABLE, "no caller waits for the shard to open"));
    }

    synchronized boolean isOpening() {
        return opening;
    }

    /** Returns the nanoseconds that the batch has waited in the {@code CallLimiter} or for the shard to open. */
    synchronized long waited() {
        return waitedBefore + (invocation == null ? 0 : invocation.waited());
    }

    long firstDeadline() {
        return owners.get(0).deadline;
    }

    /** Marks a failure as "may have applied" if an earlier attempt got no reply, which a later step cannot know. */
    private synchronized LeaderboardException asFailure(Throwable thrown) {
        LeaderboardException failure = Futures.asFailure(thrown);
        return failure instanceof StoreException store && !store.mayHaveApplied() && isInDoubt()
                ? new StoreException(store.reason(), String.valueOf(store.getMessage()), true, store)
                : failure;
    }

    private boolean isInDoubt() {
        return wasInDoubt || (invocation != null && invocation.isInDoubt());
    }

    private synchronized boolean track(@Nullable Invocation call) {
        waitedBefore = waited();
        wasInDoubt = isInDoubt();
        invocation = call;
        return !withdrawn;
    }

    /** Cancels the batch and returns true if it has not been sent. It is then never applied. */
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

    /** Records the result of each write, and returns the requests that are now complete. */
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
