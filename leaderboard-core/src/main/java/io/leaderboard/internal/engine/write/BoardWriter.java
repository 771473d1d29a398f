package io.leaderboard.internal.engine.write;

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
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends a board's writes to their shards and turns the answers into results. */
public final class BoardWriter {
    private final ShardSet shardSet;
    private final Board board;
    private final WriteFactory factory;
    private final SettingsCheck check;

    public BoardWriter(ShardSet shardSet) {
        this(shardSet, Instant.MAX);
    }

    private BoardWriter(ShardSet shardSet, Instant horizon) {
        this.shardSet = shardSet;
        board = shardSet.board();
        factory = new WriteFactory(board, horizon);
        check = new SettingsCheck(board);
    }

    /** Makes one write. The future fails if the write fails. */
    public CompletableFuture<SubmitResult> write(Submission submission, Write.Kind kind) {
        return write(submission, kind, Scope.ALL_VIEWS);
    }

    /** As {@link #write(Submission, Write.Kind)}, for a correction of one period. */
    public CompletableFuture<SubmitResult> set(Submission submission, Period period) {
        Write.Kind kind = correction(submission);
        Scope scope = Scope.of(period);
        if (!isLateByTheClock(period)) {
            return write(submission, kind, scope);
        }
        // A bad argument is thrown at once, as by every other write.
        prepare(submission, kind, scope);
        return byTheHorizon(
                submission.member(),
                late -> check.confirmMetadata(List.of(submission))
                        .thenCompose(ignored ->
                                late.sendOne(late.writerFor(scope), late.prepare(submission, kind, scope), null)));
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

    private CompletableFuture<SubmitResult> write(Submission submission, Write.Kind kind, Scope scope) {
        ShardWriter writer = writerFor(scope);
        Prepared prepared = prepare(submission, kind, scope);
        Supplier<CompletableFuture<SubmitResult>> sending = () ->
                sendOne(writer, prepared, () -> sendOne(writerFor(scope), prepare(submission, kind, scope), null));
        MemberOrder order = board.gate().members();
        return check.lacksMetadataFor(submission)
                ? order.alone(
                        submission.member(),
                        () -> check.confirmMetadata(List.of(submission)).thenCompose(ignored -> sending.get()))
                : order.inTurn(submission.member(), sending);
    }

    private Prepared prepare(Submission submission, Write.Kind kind, Scope scope) {
        check.refusalOf(kind, scope).ifPresent(cause -> {
            throw new IllegalStateException(cause);
        });
        return factory.prepare(submission, kind, scope);
    }

    /** @param again makes the write anew, in case the seasons have changed */
    private CompletableFuture<SubmitResult> sendOne(
            ShardWriter writer, Prepared prepared, @Nullable Supplier<CompletableFuture<SubmitResult>> again) {
        Write write = prepared.write();
        if (write != null) {
            return applyOne(writer, write)
                    .thenCompose(ack -> Results.of(shardSet, List.of(ack))
                            .thenApply(results -> orThrow(results.of(prepared.member(), write, ack))));
        }
        return again != null && isBetweenSeasons(prepared)
                ? learnSeasons().thenCompose(ignored -> again.get())
                : completedFuture(prepared.rejectedResult());
    }

    private static SubmitResult orThrow(SubmitResult result) {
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
        ShardWriter writer = writerFor(scope);
        List<Submission> all = List.copyOf(submissions);
        Supplier<List<Prepared>> preparing = () -> all.stream()
                .map(submission -> prepare(submission, kind.apply(submission), scope))
                .toList();
        List<Prepared> items = preparing.get();
        return check.confirmMetadata(all)
                .thenCompose(ignored -> items.stream().anyMatch(this::isBetweenSeasons)
                        ? learnSeasons().thenCompose(learned -> send(writerFor(scope), preparing.get()))
                        : send(writer, items));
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
                writerFor(Scope.ALL_VIEWS),
                merged.stream()
                        .flatMap(each -> each.writes().stream())
                        .map(factory::retarget)
                        .toList());
    }

    private CompletableFuture<List<SubmitResult>> send(ShardWriter writer, List<Prepared> items) {
        List<Write> writes = new ArrayList<>(items.size());
        for (Prepared item : items) {
            if (item.write() != null) {
                writes.add(item.write());
            }
        }
        return apply(writer, writes)
                .thenCompose(acks -> Results.of(shardSet, acks).thenApply(maker -> {
                    Iterator<Ack> next = acks.iterator();
                    List<SubmitResult> results = new ArrayList<>(items.size());
                    for (Prepared item : items) {
                        Write write = item.write();
                        results.add(
                                write == null ? item.rejectedResult() : maker.of(item.member(), write, next.next()));
                    }
                    return Collections.unmodifiableList(results);
                }));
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
                late -> isApplied(late.writerFor(scope), late.factory.withoutScore(Write.Kind.REMOVE, member, scope)));
    }

    private CompletableFuture<Boolean> remove(String member, Scope scope) {
        ShardWriter writer = writerFor(scope);
        Write write = factory.withoutScore(Write.Kind.REMOVE, member, scope);
        return board.gate().members().inTurn(member, () -> isApplied(writer, write));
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
                isApplied(writerFor(Scope.ALL_VIEWS), factory.withoutScore(kind, member, Scope.ALL_VIEWS));
        return kind == Write.Kind.BAN
                ? changed.thenCompose(banned -> evict(member).thenApply(ignored -> banned))
                : changed;
    }

    private static CompletableFuture<Boolean> isApplied(ShardWriter writer, Write write) {
        return applyOne(writer, write).thenApply(ack -> ack.status() == Ack.Status.APPLIED);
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
                        ? applyOne(fixed(board.state()), writes.next()).thenApply(ack -> true)
                        : completedFuture(false)));
    }

    /** Applies a kind of write to no table, if the member's shard exists. Returns whether it does. */
    public CompletableFuture<Boolean> toShard(Write.Kind kind, String member) {
        Write write = Write.toShard(kind, Limits.memberBytes(member));
        return statusOfHome(member)
                .thenCompose(status -> status.exists()
                        ? applyOne(fixed(board.state()), write).thenApply(ack -> true)
                        : completedFuture(false));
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
        return writes.isEmpty()
                ? Futures.done()
                : apply(writes).thenAccept(acks -> acks.forEach(BoardWriter::unlessFailed));
    }

    CompletableFuture<List<Ack>> apply(BoardState preparedIn, List<Write> writes) {
        return apply(fixed(preparedIn), writes);
    }

    /** Sends the writes in groups of limited size, so that one caller cannot fill the store's queue. */
    private CompletableFuture<List<Ack>> apply(ShardWriter writer, List<Write> writes) {
        return Futures.inPieces(writes, shardSet.store().writeWindow(), writer::apply);
    }

    private static CompletableFuture<Ack> applyOne(ShardWriter writer, Write write) {
        return writer.apply(List.of(write)).thenApply(acks -> unlessFailed(acks.get(0)));
    }

    private static Ack unlessFailed(Ack ack) {
        if (ack.failure() != null) {
            throw ack.failure();
        }
        return ack;
    }

    /** It must be made before the writes are prepared, so that it notices a change in between. */
    private ShardWriter writerFor(Scope scope) {
        return new ShardWriter(
                shardSet, board.state().owner(), write -> retarget(write, scope), ConcurrentHashMap.newKeySet());
    }

    private Write retarget(Write write, Scope scope) {
        check.refusalOf(write.kind(), scope).ifPresent(cause -> {
            throw new LeaderboardException(cause);
        });
        return factory.retarget(write, scope);
    }

    private ShardWriter fixed(BoardState state) {
        return new ShardWriter(shardSet, state.owner(), write -> write, ConcurrentHashMap.newKeySet());
    }

    /** Returns the kind of write for {@code set}. A submission's own time always replaces the stored time. */
    public static Write.Kind correction(Submission submission) {
        return submission.time().isPresent() ? Write.Kind.PUT : Write.Kind.SET;
    }
}
