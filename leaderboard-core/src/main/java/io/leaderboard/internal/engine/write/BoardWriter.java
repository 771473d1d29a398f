package io.leaderboard.internal.engine.write;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.BoardState;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.ShardWriter;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.Write;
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
import org.jspecify.annotations.Nullable;

/** Turns submissions into writes for a shard set's writer, and its answers into results. */
public final class BoardWriter {
    private final ShardSet shardSet;
    private final Board board;
    private final WriteFactory factory;
    private final SettingsCheck check;
    private final Results results;
    private final UnaryOperator<Write> toAllViews;

    public BoardWriter(ShardSet shardSet) {
        this.shardSet = shardSet;
        board = shardSet.board();
        factory = new WriteFactory(board);
        check = new SettingsCheck(board);
        toAllViews = factory.retargeting(Scope.ALL_VIEWS);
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
        LateCorrection late = new LateCorrection(board, period);
        if (!late.isLateByTheClock()) {
            return write(submission, kind, scope, (write, ack) -> {});
        }
        // A bad argument is thrown at once, as by every other write.
        prepare(factory, submission, kind, scope);
        return late.run(
                submission.member(),
                byHorizon -> check.confirmMetadata(List.of(submission))
                        .thenCompose(ignored -> sendOne(
                                null,
                                board.state(),
                                byHorizon.retargeting(scope),
                                prepare(byHorizon, submission, kind, scope),
                                (write, ack) -> {})));
    }

    private CompletableFuture<SubmitResult> write(
            Submission submission, Write.Kind kind, Scope scope, BiConsumer<Write, Ack> observer) {
        // The state is read before the write is prepared, so that a change in between is noticed.
        BoardState state = board.state();
        Prepared prepared = prepare(factory, submission, kind, scope);
        boolean isBetweenSeasons = check.isBetweenSeasons(prepared);
        if (!isBetweenSeasons && !check.lacksMetadataFor(submission)) {
            return sendOne(submission.member(), state, retargeting(scope), prepared, observer);
        }
        // The seasons are read at once, so that a member's calls do not wait for one reading after another.
        CompletableFuture<?> seasons = isBetweenSeasons ? check.learnSeasons() : Futures.done();
        return board.order()
                .alone(
                        submission.member(),
                        () -> seasons.thenCompose(ignored -> check.confirmMetadata(List.of(submission)))
                                .thenCompose(ignored -> isBetweenSeasons
                                        ? sendOne(
                                                null,
                                                board.state(),
                                                retargeting(scope),
                                                prepare(factory, submission, kind, scope),
                                                observer)
                                        : sendOne(null, state, retargeting(scope), prepared, observer)));
    }

    private Prepared prepare(WriteFactory maker, Submission submission, Write.Kind kind, Scope scope) {
        check.refusalOf(kind, scope).ifPresent(cause -> {
            throw new IllegalStateException(cause);
        });
        return maker.prepare(submission, kind, scope);
    }

    /** The member is null if the call runs alone already. */
    private CompletableFuture<SubmitResult> sendOne(
            @Nullable String member,
            BoardState state,
            UnaryOperator<Write> retarget,
            Prepared prepared,
            BiConsumer<Write, Ack> observer) {
        Write write = prepared.write();
        if (write == null) {
            return completedFuture(prepared.rejectedResult());
        }
        ShardWriter writer = shardSet.writer();
        return state.rules().decays()
                ? Results.after(
                        shardSet,
                        writer.apply(member, state, retarget, write, Function.identity()),
                        (made, acks) -> resultOf(made, prepared, acks.get(0), observer))
                : writer.apply(
                        member, state, retarget, write, acks -> resultOf(results, prepared, acks.get(0), observer));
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
                .map(submission -> prepare(factory, submission, kind.apply(submission), scope))
                .toList();
        List<Prepared> items = preparing.get();
        return check.confirmMetadata(all)
                .thenCompose(ignored -> items.stream().anyMatch(check::isBetweenSeasons)
                        ? check.learnSeasons().thenCompose(learned -> send(board.state(), scope, preparing.get()))
                        : send(state, scope, items));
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
        return Results.after(shardSet, shardSet.writer().apply(state, retargeting(scope), writes), (maker, acks) -> {
            Iterator<Ack> next = acks.iterator();
            List<SubmitResult> all = new ArrayList<>(items.size());
            for (Prepared item : items) {
                Write write = item.write();
                all.add(write == null ? item.rejectedResult() : maker.of(item.member(), write, next.next()));
            }
            return Collections.unmodifiableList(all);
        });
    }

    private UnaryOperator<Write> retargeting(Scope scope) {
        return scope.equals(Scope.ALL_VIEWS) ? toAllViews : factory.retargeting(scope);
    }

    /** Returns the kind of write for {@code set}. A submission's own time always replaces the stored time. */
    public static Write.Kind correction(Submission submission) {
        return submission.time().isPresent() ? Write.Kind.PUT : Write.Kind.SET;
    }
}
