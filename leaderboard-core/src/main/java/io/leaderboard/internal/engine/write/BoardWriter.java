package io.leaderboard.internal.engine.write;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.Aggregation;
import io.leaderboard.Outcome;
import io.leaderboard.Rejection;
import io.leaderboard.Score;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Limits;
import io.leaderboard.internal.Nanos;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.model.Decay;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.Write;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sends a board's writes to their shards and turns the answers into results. */
public final class BoardWriter {
    private final ShardSet shardSet;
    private final Board board;
    private final WriteFactory factory;
    private final ShardWriter shardWriter;

    public BoardWriter(ShardSet shardSet) {
        this.shardSet = shardSet;
        board = shardSet.board();
        factory = new WriteFactory(board);
        shardWriter = new ShardWriter(shardSet);
    }

    /** Makes one write. The future fails if the write fails. */
    public CompletableFuture<SubmitResult> write(Submission submission, Write.Kind kind) {
        Prepared prepared = factory.prepare(submission, kind, null);
        Write write = prepared.write();
        if (write == null) {
            return completedFuture(prepared.rejectedResult());
        }
        return applyOne(write).thenApply(ack -> result(prepared.member(), write, ack));
    }

    /** Makes many writes. The future never fails, because each result carries its own failure. */
    public CompletableFuture<List<SubmitResult>> writeAll(
            Collection<Submission> submissions, Function<Submission, Write.Kind> kind) {
        return writeAll(submissions, kind, null);
    }

    /** Submits to the staged table of a replacement, whatever times the submissions have. */
    public CompletableFuture<List<SubmitResult>> stage(List<Submission> submissions, Table staged) {
        for (Submission submission : submissions) {
            if (submission.id().isPresent()) {
                throw new IllegalArgumentException("a replacement takes no event ids, but the submission for '"
                        + submission.member() + "' has one");
            }
        }
        return writeAll(submissions, any -> Write.Kind.SUBMIT, staged);
    }

    private CompletableFuture<List<SubmitResult>> writeAll(
            Collection<Submission> submissions, Function<Submission, Write.Kind> kind, @Nullable Table only) {
        List<Prepared> items = new ArrayList<>(submissions.size());
        for (Submission submission : submissions) {
            items.add(factory.prepare(submission, kind.apply(submission), only));
        }
        return send(items);
    }

    /** Submits writes that were prepared a while ago, to the periods that are open for them now. */
    public CompletableFuture<List<SubmitResult>> submitMerged(List<MergedWrite> merged) {
        return send(merged.stream()
                .flatMap(each -> each.writes().stream())
                .map(factory::retarget)
                .toList());
    }

    private CompletableFuture<List<SubmitResult>> send(List<Prepared> items) {
        List<Write> writes = new ArrayList<>(items.size());
        for (Prepared item : items) {
            if (item.write() != null) {
                writes.add(item.write());
            }
        }
        return apply(writes).thenApply(acks -> {
            Iterator<Ack> next = acks.iterator();
            List<SubmitResult> results = new ArrayList<>(items.size());
            for (Prepared item : items) {
                Write write = item.write();
                results.add(write == null ? item.rejectedResult() : result(item.member(), write, next.next()));
            }
            return Collections.unmodifiableList(results);
        });
    }

    /** Removes, bans or unbans, and returns whether that changed anything. */
    public CompletableFuture<Boolean> change(Write.Kind kind, String member) {
        Write write = factory.withoutScore(kind, member);
        CompletableFuture<Boolean> changed = applyOne(write).thenApply(ack -> ack.status() == Ack.Status.APPLIED);
        return kind == Write.Kind.BAN
                ? changed.thenCompose(banned -> evict(write).thenApply(ignored -> banned))
                : changed;
    }

    /**
     * Removes a banned member from its shard's open tables. They are listed after the ban is stored, so no table can
     * gain the member later.
     */
    private CompletableFuture<Void> evict(Write ban) {
        return shardSet.tables()
                .status(shardSet.shardOf(ban.member()), List.of())
                .thenCompose(status -> board.reloadSeasons()
                        .thenApply(ignored ->
                                factory.evictions(ban, status.tables()).iterator()))
                .thenCompose(writes -> Futures.repeat(() ->
                        writes.hasNext() ? applyOne(writes.next()).thenApply(ack -> true) : completedFuture(false)))
                .exceptionally(failure -> {
                    throw Futures.unwrap(failure) instanceof StoreException store
                            ? new StoreException(
                                    store.reason(),
                                    "the ban is stored, but the member may still be in other periods; ban it again",
                                    true,
                                    store)
                            : Futures.asFailure(failure);
                });
    }

    public CompletableFuture<Boolean> isBanned(String member) {
        byte[] id = Limits.memberBytes(member);
        return shardSet.ask(shardSet.indexOf(id), shard -> shardSet.store().isBanned(shard, id))
                .thenApply(banned -> banned.orElse(false));
    }

    public CompletableFuture<Integer> attemptsLeft(String member) {
        byte[] id = Limits.memberBytes(member);
        View attempts = board.attempts();
        if (attempts == null) {
            return completedFuture(Integer.MAX_VALUE);
        }
        Period period = attempts.current(board.now());
        return shardSet.ask(shardSet.indexOf(id), shard -> shardSet.store().attemptsUsed(shard, period.table(), id))
                .thenApply(used -> period.span().ranked() ? board.rules().maxAttempts() - used.orElse(0) : 0);
    }

    /** Sends the writes in groups of limited size, so that one caller cannot fill the store's queue. */
    public CompletableFuture<List<Ack>> apply(List<Write> writes) {
        Set<Integer> down = ConcurrentHashMap.newKeySet();
        return Futures.inPieces(writes, shardSet.store().writeWindow(), window -> applyWindow(window, down));
    }

    /** Skips a shard that did not answer an earlier group, because each group would wait for its own timeout. */
    private CompletableFuture<List<Ack>> applyUnlessDown(Shard shard, List<Write> writes, Set<Integer> down) {
        if (down.contains(shard.id().index())) {
            return completedFuture(Collections.nCopies(
                    writes.size(),
                    Ack.failed(new StoreException(
                            StoreException.Reason.UNAVAILABLE,
                            "not sent, because the store did not answer earlier writes of the same call"))));
        }
        return shardWriter.apply(shard, writes).thenApply(acks -> {
            if (acks.stream()
                    .anyMatch(ack -> ack.failure() instanceof StoreException e
                            && e.reason() == StoreException.Reason.UNAVAILABLE)) {
                down.add(shard.id().index());
            }
            return acks;
        });
    }

    private CompletableFuture<List<Ack>> applyWindow(List<Write> writes, Set<Integer> down) {
        List<Shard> shards = shardSet.shards();
        int[] homes = new int[writes.size()];
        Map<Integer, List<Write>> byShard = new HashMap<>();
        for (int i = 0; i < homes.length; i++) {
            homes[i] = shardSet.indexOf(writes.get(i).member());
            byShard.computeIfAbsent(homes[i], ignored -> new ArrayList<>()).add(writes.get(i));
        }
        Map<Integer, CompletableFuture<Iterator<Ack>>> answers = new HashMap<>();
        byShard.forEach((home, own) ->
                answers.put(home, applyUnlessDown(shards.get(home), own, down).thenApply(List::iterator)));
        return Futures.all(List.copyOf(answers.values()))
                .thenApply(ignored -> Arrays.stream(homes)
                        .mapToObj(
                                home -> requireNonNull(answers.get(home)).join().next())
                        .toList());
    }

    private CompletableFuture<Ack> applyOne(Write write) {
        Shard shard = shardSet.shardOf(write.member());
        return shardWriter.apply(shard, List.of(write)).thenApply(acks -> {
            Ack ack = acks.get(0);
            if (ack.failure() != null) {
                throw ack.failure();
            }
            return ack;
        });
    }

    SubmitResult result(String member, Write write, Ack ack) {
        long[] previous = ack.previous();
        Score before = previous == null ? null : shown(previous);
        return switch (ack.status()) {
            case APPLIED -> new Result(member, Outcome.APPLIED, scoreAfter(write, previous), before, null, null);
            case UNCHANGED -> new Result(member, Outcome.UNCHANGED, before, before, null, null);
            case DUPLICATE -> new Result(member, Outcome.DUPLICATE, before, before, null, null);
            case BANNED -> new Result(member, Outcome.REJECTED, before, before, Rejection.BANNED, null);
            case OVERFLOW -> new Result(member, Outcome.REJECTED, before, before, Rejection.SCORE_OUT_OF_RANGE, null);
            case CLOSED -> new Result(member, Outcome.REJECTED, before, before, Rejection.PERIOD_CLOSED, null);
            case NO_ATTEMPTS -> new Result(member, Outcome.REJECTED, before, before, Rejection.NO_ATTEMPTS_LEFT, null);
            case FAILED -> Result.failed(member, requireNonNull(ack.failure()));
        };
    }

    private Score scoreAfter(Write write, long @Nullable [] previous) {
        long[] score = write.score();
        if (previous != null
                && write.kind() == Write.Kind.SUBMIT
                && board.definition().aggregation() == Aggregation.SUM) {
            score = requireNonNull(board.rules().sum(previous, score));
        }
        return shown(score);
    }

    private Score shown(long[] stored) {
        Decay decay = board.definition().decay();
        return Score.ofUnscaled(
                board.definition().decimals(),
                decay == null ? stored : new long[] {decay.worth(stored, Nanos.of(board.now()))});
    }

    /** Returns the kind of write for {@code set}. A submission's own time always replaces the stored time. */
    public static Write.Kind correction(Submission submission) {
        return submission.time().isPresent() ? Write.Kind.PUT : Write.Kind.SET;
    }
}
