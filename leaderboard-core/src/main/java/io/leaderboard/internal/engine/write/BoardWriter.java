package io.leaderboard.internal.engine.write;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.LeaderboardException;
import io.leaderboard.Rejection;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.BoardState;
import io.leaderboard.internal.catalog.MemberOrder;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.Shards;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.LayoutChanged;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardStatus;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.Limits;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Sends a board's writes to their shards and turns the answers into results. */
public final class BoardWriter {
    private final ShardSet shardSet;
    private final Board board;
    private final WriteFactory factory;
    private final SettingsCheck check;
    private final ShardWriter shards;
    private final Results results;
    private final UnaryOperator<Write> toAllViews;

    public BoardWriter(ShardSet shardSet) {
        this(shardSet, Instant.MAX);
    }

    private BoardWriter(ShardSet shardSet, Instant horizon) {
        this.shardSet = shardSet;
        board = shardSet.board();
        factory = new WriteFactory(board, horizon);
        check = new SettingsCheck(board);
        shards = new ShardWriter(shardSet);
        toAllViews = write -> retarget(write, Scope.ALL_VIEWS);
        results = new Results(board, null, null);
    }

    /** Makes one write. The future fails if the write fails. */
    public CompletableFuture<SubmitResult> write(Submission submission, Write.Kind kind) {
        return write(submission, kind, Scope.ALL_VIEWS, (write, ack) -> {});
    }

    /** Submits, and shows the store's answer to an observer first, if the store was asked. */
    public CompletableFuture<SubmitResult> submit(Submission submission, BiConsumer<Write, Ack> observer) {
        return write(submission, Write.Kind.SUBMIT, Scope.ALL_VIEWS, observer);
    }

    /** As {@link #write(Submission, Write.Kind)}, for a correction of one period. */
    public CompletableFuture<SubmitResult> set(Submission submission, Period period) {
        Write.Kind kind = correction(submission);
        Scope scope = Scope.of(period);
        if (!isLateByTheClock(period)) {
            return write(submission, kind, scope, (write, ack) -> {});
        }
        // A bad argument is thrown at once, as by every other write.
        prepare(submission, kind, scope);
        return byTheHorizon(
                submission.member(),
                late -> check.confirmMetadata(List.of(submission))
                        .thenCompose(ignored -> late.writeOnce(submission, kind, scope, (write, ack) -> {})));
    }

    private boolean isLateByTheClock(Period period) {
        return period.isOverFor(board.maintenance().grace(), board.now());
    }

    /** Makes a correction with a writer that reaches the periods which still wait for a consumer group. */
    private <T> CompletableFuture<T> byTheHorizon(
            String member, Function<BoardWriter, CompletableFuture<T>> correction) {
        return board.gate()
                .members()
                .alone(
                        Limits.checkText("a member id", member),
                        () -> board.horizon()
                                .inForce()
                                .thenCompose(horizon -> correction.apply(new BoardWriter(shardSet, horizon))));
    }

    private CompletableFuture<SubmitResult> write(
            Submission submission, Write.Kind kind, Scope scope, BiConsumer<Write, Ack> observer) {
        // The state is read before the write is prepared, so that a change in between is noticed.
        BoardState state = board.state();
        Prepared prepared = prepare(submission, kind, scope);
        MemberOrder order = board.gate().members();
        boolean asksFirst = check.lacksMetadataFor(submission);
        if (!asksFirst && !isBetweenSeasons(prepared) && order.isFree(submission.member())) {
            return sendOne(state, scope, prepared, observer);
        }
        Supplier<CompletableFuture<SubmitResult>> sending = () -> isBetweenSeasons(prepared)
                ? learnSeasons().thenCompose(ignored -> writeOnce(submission, kind, scope, observer))
                : sendOne(state, scope, prepared, observer);
        return asksFirst
                ? order.alone(
                        submission.member(),
                        () -> check.confirmMetadata(List.of(submission)).thenCompose(ignored -> sending.get()))
                : order.inTurn(submission.member(), sending);
    }

    private CompletableFuture<SubmitResult> writeOnce(
            Submission submission, Write.Kind kind, Scope scope, BiConsumer<Write, Ack> observer) {
        return sendOne(board.state(), scope, prepare(submission, kind, scope), observer);
    }

    private Prepared prepare(Submission submission, Write.Kind kind, Scope scope) {
        check.refusalOf(kind, scope).ifPresent(cause -> {
            throw new IllegalStateException(cause);
        });
        return factory.prepare(submission, kind, scope);
    }

    private CompletableFuture<SubmitResult> sendOne(
            BoardState state, Scope scope, Prepared prepared, BiConsumer<Write, Ack> observer) {
        Write write = prepared.write();
        if (write == null) {
            return completedFuture(prepared.rejectedResult());
        }
        return state.rules().decays()
                ? Results.after(
                        shardSet,
                        apply(state, scope, List.of(write)),
                        (made, acks) -> resultOf(made, prepared, acks.get(0), observer))
                : shards.apply(
                        state, retargeting(scope), write, acks -> resultOf(results, prepared, acks.get(0), observer));
    }

    private static SubmitResult resultOf(Results maker, Prepared prepared, Ack ack, BiConsumer<Write, Ack> observer) {
        Write write = requireNonNull(prepared.write());
        observer.accept(write, ack);
        SubmitResult result = maker.of(prepared.member(), write, ack);
        result.failure().ifPresent(failure -> {
            throw failure;
        });
        return result;
    }

    /** Makes many writes. The future never fails, because each result carries its own failure. */
    public CompletableFuture<List<SubmitResult>> writeAll(
            Collection<Submission> submissions, Function<Submission, Write.Kind> kind) {
        return writeAll(submissions, kind, Scope.ALL_VIEWS);
    }

    /** Submits to the staged table of a replacement, whatever times the submissions have. */
    public CompletableFuture<List<SubmitResult>> stage(List<Submission> submissions, Table staged) {
        for (Submission submission : submissions) {
            if (submission.id().isPresent()) {
                throw new IllegalArgumentException("a replacement takes no event ids, but the submission for '"
                        + submission.member() + "' has one");
            }
        }
        return writeAll(submissions, any -> Write.Kind.SUBMIT, Scope.of(staged));
    }

    private CompletableFuture<List<SubmitResult>> writeAll(
            Collection<Submission> submissions, Function<Submission, Write.Kind> kind, Scope scope) {
        BoardState state = board.state();
        List<Submission> all = List.copyOf(submissions);
        Supplier<List<Prepared>> preparing = () -> all.stream()
                .map(submission -> prepare(submission, kind.apply(submission), scope))
                .toList();
        List<Prepared> items = preparing.get();
        return check.confirmMetadata(all)
                .thenCompose(ignored -> items.stream().anyMatch(this::isBetweenSeasons)
                        ? learnSeasons().thenCompose(learned -> send(board.state(), scope, preparing.get()))
                        : send(state, scope, items));
    }

    /** Such a write reaches no shard, which would otherwise tell the handle that a season has been made longer. */
    boolean isBetweenSeasons(Prepared item) {
        return item.rejection() == Rejection.OUTSIDE_PERIODS && board.state().hasSeasons();
    }

    /** Learns of seasons that are new or longer. If the store does not answer, the known ones hold. */
    CompletableFuture<?> learnSeasons() {
        return board.known()
                .confirmAlive()
                .thenCompose(ignored -> board.registration().seasons().reload())
                .handle((ignored, failure) -> true);
    }

    /** Submits writes that were prepared a while ago, to the periods that are open for them now. */
    public CompletableFuture<List<SubmitResult>> submitMerged(List<MergedWrite> merged) {
        return send(
                board.state(),
                Scope.ALL_VIEWS,
                merged.stream()
                        .flatMap(each -> each.writes().stream())
                        .map(factory::retarget)
                        .toList());
    }

    private CompletableFuture<List<SubmitResult>> send(BoardState state, Scope scope, List<Prepared> items) {
        List<Write> writes = new ArrayList<>(items.size());
        for (Prepared item : items) {
            if (item.write() != null) {
                writes.add(item.write());
            }
        }
        return Results.after(shardSet, apply(state, scope, writes), (maker, acks) -> {
            Iterator<Ack> next = acks.iterator();
            List<SubmitResult> all = new ArrayList<>(items.size());
            for (Prepared item : items) {
                Write write = item.write();
                all.add(write == null ? item.rejectedResult() : maker.of(item.member(), write, next.next()));
            }
            return Collections.unmodifiableList(all);
        });
    }

    /** Removes a member from the current periods, and returns whether it was in any. */
    public CompletableFuture<Boolean> remove(String member) {
        return remove(member, Scope.ALL_VIEWS);
    }

    public CompletableFuture<Boolean> remove(String member, Period period) {
        Scope scope = Scope.of(period);
        if (!isLateByTheClock(period)) {
            return remove(member, scope);
        }
        return byTheHorizon(
                member,
                late -> late.isApplied(
                        board.state(), scope, late.factory.withoutScore(Write.Kind.REMOVE, member, scope)));
    }

    private CompletableFuture<Boolean> remove(String member, Scope scope) {
        BoardState state = board.state();
        Write write = factory.withoutScore(Write.Kind.REMOVE, member, scope);
        return board.gate().members().inTurn(member, () -> isApplied(state, scope, write));
    }

    /** Bans or unbans, and returns whether that changed anything. On the board itself, this reaches every partition. */
    public CompletableFuture<Boolean> changeBan(Write.Kind kind, String member) {
        return board.gate()
                .members()
                .alone(
                        Limits.checkText("a member id", member),
                        () -> shardSet.isRoot() ? new Banning(board).change(kind, member) : changeOwnBan(kind, member));
    }

    /** Bans or unbans in this shard set alone. */
    CompletableFuture<Boolean> changeOwnBan(Write.Kind kind, String member) {
        CompletableFuture<Boolean> changed =
                isApplied(board.state(), Scope.ALL_VIEWS, factory.withoutScore(kind, member, Scope.ALL_VIEWS));
        return kind == Write.Kind.BAN
                ? changed.thenCompose(banned -> evict(member).thenApply(ignored -> banned))
                : changed;
    }

    private CompletableFuture<Boolean> isApplied(BoardState state, Scope scope, Write write) {
        return apply(state, scope, List.of(write)).thenApply(acks -> acks.get(0).isApplied());
    }

    private CompletableFuture<Void> evict(String member) {
        return board.horizon()
                .present()
                .thenCompose(now -> toOpenTables(Write.Kind.EVICT, member, now))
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

    /**
     * Applies a kind of write to those tables of the member's shard that were open at a time. The shard must refuse the member's
     * scores already, so that no table can gain it after they are listed.
     */
    public CompletableFuture<Void> toOpenTables(Write.Kind kind, String member, Instant time) {
        return statusOfHome(member)
                .thenCompose(status -> board.registration()
                        .seasons()
                        .reload()
                        .thenApply(ignored -> factory.toOpenTables(kind, member, status.tables(), time)
                                .iterator()))
                .thenCompose(writes -> Futures.repeat(() -> writes.hasNext()
                        ? applyAll(List.of(writes.next())).thenApply(ack -> true)
                        : completedFuture(false)));
    }

    /** Applies a kind of write to no table, if the member's shard exists. Returns whether it does. */
    public CompletableFuture<Boolean> toShard(Write.Kind kind, String member) {
        Write write = Write.toShard(kind, Limits.memberBytes(member));
        return statusOfHome(member)
                .thenCompose(status ->
                        status.exists() ? applyAll(List.of(write)).thenApply(ack -> true) : completedFuture(false));
    }

    private CompletableFuture<ShardStatus> statusOfHome(String member) {
        return shardSet.shards().following(shards -> statusOf(Shards.homeOf(Limits.memberBytes(member), shards)));
    }

    /** The caller must be in {@code Shards.following}. */
    CompletableFuture<ShardStatus> statusOf(Shard shard) {
        return shardSet.shards()
                .tables()
                .status(shard, List.of())
                .thenCompose(status -> status.exists()
                        ? completedFuture(status)
                        // The shard may be absent because the board has been split since this handle last looked.
                        : board.known()
                                .confirmAlive()
                                .thenCompose(ignored -> board.registration().owns(shard)
                                        ? completedFuture(status)
                                        : failedFuture(new LayoutChanged())));
    }

    /** Returns whether the member is banned here or on the whole board. */
    public CompletableFuture<Boolean> isBanned(String member) {
        byte[] id = Limits.memberBytes(member);
        CompletableFuture<Boolean> here = shardSet.askHome(
                        id, shard -> shardSet.store().isBanned(shard, id))
                .thenApply(banned -> banned.orElse(false));
        return shardSet.isRoot()
                ? here
                : here.thenCombine(new BoardWriter(board.root()).isBanned(member), Boolean::logicalOr);
    }

    public CompletableFuture<Integer> attemptsLeft(String member) {
        byte[] id = Limits.memberBytes(member);
        return (board.state().attempts() == null ? board.known().confirmAlive() : Futures.done())
                .thenCompose(ignored -> shardSet.shards().following(shards -> {
                    View attempts = board.state().attempts();
                    if (attempts == null) {
                        return completedFuture(Integer.MAX_VALUE);
                    }
                    Period period = attempts.current(board.now());
                    Shard home = Shards.homeOf(id, shards);
                    return shardSet.ask(home, shard -> shardSet.store().attemptsUsed(shard, period.table(), id))
                            .thenApply(used -> period.span().ranked()
                                    ? Math.max(0, home.rules().maxAttempts() - used.orElse(0))
                                    : 0);
                }));
    }

    /** Sends writes whose targets do not depend on the board's settings. */
    public CompletableFuture<List<Ack>> apply(List<Write> writes) {
        return apply(board.state(), writes);
    }

    /** As {@link #apply(List)}, but the future fails if a write does. */
    public CompletableFuture<Void> applyAll(List<Write> writes) {
        return writes.isEmpty() ? Futures.done() : apply(writes).thenAccept(acks -> acks.forEach(Ack::isApplied));
    }

    CompletableFuture<List<Ack>> apply(BoardState preparedIn, List<Write> writes) {
        return shards.apply(preparedIn, UnaryOperator.identity(), writes);
    }

    private CompletableFuture<List<Ack>> apply(BoardState preparedIn, Scope scope, List<Write> writes) {
        return shards.apply(preparedIn, retargeting(scope), writes);
    }

    private UnaryOperator<Write> retargeting(Scope scope) {
        return scope.equals(Scope.ALL_VIEWS) ? toAllViews : write -> retarget(write, scope);
    }

    private Write retarget(Write write, Scope scope) {
        check.refusalOf(write.kind(), scope).ifPresent(cause -> {
            throw new LeaderboardException(cause);
        });
        return factory.retarget(write, scope);
    }

    /** Returns the kind of write for {@code set}. A submission's own time always replaces the stored time. */
    public static Write.Kind correction(Submission submission) {
        return submission.time().isPresent() ? Write.Kind.PUT : Write.Kind.SET;
    }
}
