package io.leaderboard.internal.facade;

import static java.util.Objects.requireNonNull;

import io.leaderboard.AsyncLeaderboard;
import io.leaderboard.BoardPeriod;
import io.leaderboard.BoardView;
import io.leaderboard.Erasure;
import io.leaderboard.Leaderboard;
import io.leaderboard.LoggedSubmission;
import io.leaderboard.Progress;
import io.leaderboard.RankedResult;
import io.leaderboard.Ranking;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.Decorator;
import io.leaderboard.internal.engine.RankedWrite;
import io.leaderboard.internal.engine.WriteEngine;
import io.leaderboard.internal.engine.read.ReadEngine;
import io.leaderboard.internal.engine.read.ScannedRanking;
import io.leaderboard.internal.engine.submissions.MemberLogs;
import io.leaderboard.internal.engine.write.BoardWriter;
import io.leaderboard.internal.engine.write.MergedWrite;
import io.leaderboard.internal.engine.write.Preview;
import io.leaderboard.internal.maintenance.BoardCheck;
import io.leaderboard.internal.maintenance.Erasing;
import io.leaderboard.internal.maintenance.Housekeeper;
import io.leaderboard.internal.maintenance.Replacement;
import io.leaderboard.internal.maintenance.Suspending;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.model.period.Schedule;
import io.leaderboard.internal.model.period.SeasonList;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.value.Limits;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A board's blocking reads and writes. */
public sealed class BoardHandle extends ViewHandle implements Leaderboard, Wrapper permits ProxiedBoardHandle {
    private final Board board;
    final WriteEngine writes;
    // It is kept so that a submission need not allocate it.
    private final Function<Submission, CompletableFuture<SubmitResult>> submitting;
    private final AsyncLeaderboard async;
    // Made on first use, since few handles have a write-behind.
    private volatile @Nullable Preview preview;

    public BoardHandle(ShardSet shardSet, Decorator decorator) {
        super(shardSet, shardSet.board().views().get(0), decorator);
        board = shardSet.board();
        writes = new WriteEngine(shardSet, decorator);
        submitting = writes::submit;
        async = new AsyncBoardHandle(engine(), writes);
    }

    /** Returns a board with another decorator, which is made from its shard set and its present one. */
    public static Leaderboard decorate(Leaderboard board, Function<ShardSet, UnaryOperator<Decorator>> outer) {
        BoardHandle handle = behind(board);
        Decorator decorator = handle.decorator.joinedBy(outer.apply(handle.shardSet));
        return board.getClass() == BoardHandle.class
                ? new BoardHandle(handle.shardSet, decorator)
                : new ProxiedBoardHandle(board, decorator);
    }

    /** Returns a view with another decorator, which is made from its shard set and its present one. */
    public static BoardView decorateView(BoardView view, Function<ShardSet, UnaryOperator<Decorator>> outer) {
        if (view instanceof ViewHandle handle) {
            return new ViewHandle(
                    handle.shardSet, handle.view, handle.decorator.joinedBy(outer.apply(handle.shardSet)));
        }
        throw new IllegalArgumentException(
                "the view must come from a board, but is a " + view.getClass().getName());
    }

    /**
     * Returns a copy in this process of a stored period, in which every member is in order and none moves. It blocks, and needs no
     * right to write. It fails if a heap of this size is too small, and tells {@code progress} how many members it has read.
     */
    public static Ranking sortedInMemory(BoardPeriod period, long heapBytes, LongConsumer progress) {
        PeriodHandle stored = (PeriodHandle) period;
        return new RankingHandle(
                ScannedRanking.load(
                        stored.shardSet, () -> stored.current().period().table(), heapBytes, progress),
                stored.shardSet);
    }

    /** Returns what a ranking reads from, unless it is not the library's own. */
    public static Optional<ReadEngine> engineOf(Ranking ranking) {
        return ranking instanceof RankingHandle handle ? Optional.of(handle.engine()) : Optional.empty();
    }

    /** Waits for a part of a ranking, such as a user's friends, as for one of the ranking's own calls. */
    public static Ranking part(
            Ranking whole, String operation, Supplier<CompletableFuture<? extends ReadEngine>> read) {
        RankingHandle handle = (RankingHandle) whole;
        return handle.calls()
                .await(operation, false, System.nanoTime(), read.get().thenApply(handle::over));
    }

    public static CompletionStage<Ranking> partAsync(
            Ranking whole, String operation, Supplier<CompletableFuture<? extends ReadEngine>> read) {
        RankingHandle handle = (RankingHandle) whole;
        return handle.calls().handOff(operation, () -> read.get().thenApply(handle::over));
    }

    /** Returns the handle behind a board, which may be wrapped. */
    public static BoardHandle behind(Leaderboard board) {
        if (board instanceof Wrapper wrapper) {
            return wrapper.handle();
        }
        throw new IllegalArgumentException("the board must come from Leaderboard.builder, but is a "
                + board.getClass().getName());
    }

    /** Returns a plain handle of a view's board, unless the view is not the library's own. */
    public static Optional<Leaderboard> owning(BoardView view) {
        return view instanceof ViewHandle handle
                ? Optional.of(new BoardHandle(handle.shardSet, Decorator.NONE))
                : Optional.empty();
    }

    @Override
    public BoardHandle handle() {
        return this;
    }

    public Board board() {
        return board;
    }

    public BoardWriter writer() {
        return writes.writer();
    }

    @Override
    public String name() {
        return board.name();
    }

    @Override
    public Map<String, String> settings() {
        Map<String, String> settings = Definition.settings(board.definition().text());
        settings.remove("format");
        return Collections.unmodifiableMap(settings);
    }

    @Override
    public List<Reset> resets() {
        return board.views().stream().map(view -> Resets.of(view.schedule())).toList();
    }

    @Override
    public SubmitResult submit(Submission submission) {
        return write("submit", submission, submitting);
    }

    @Override
    public RankedResult submitAndRank(Submission submission) {
        long start = System.nanoTime();
        RankedWrite write = new RankedWrite(writes, submission);
        try {
            return calls().await("submitAndRank", true, start, write.ranked());
        } finally {
            write.result().ifPresent(calls()::wrote);
        }
    }

    @Override
    public List<SubmitResult> submitAll(Collection<Submission> submissions) {
        return beginSubmitAll(submissions).get();
    }

    /** Begins a {@code submitAll}. The supplier waits for the results, and does not use the board's executor. */
    public Supplier<List<SubmitResult>> beginSubmitAll(Collection<Submission> submissions) {
        return resultsOf(System.nanoTime(), writes.submitAll(submissions));
    }

    /** Checks and stamps a submission for a write-behind, and hands it over unless the board rejects it at once. May block. */
    public CompletionStage<SubmitResult> gather(
            Submission submission, Function<MergedWrite, CompletionStage<SubmitResult>> keep) {
        Preview known = preview;
        if (known == null) {
            known = new Preview(board);
            preview = known;
        }
        return known.of(submission, keep, rejected -> {
            calls().wrote(rejected);
            return CompletableFuture.completedStage(rejected);
        });
    }

    /** As {@link #beginSubmitAll}, for what a write-behind has gathered. */
    public Supplier<List<SubmitResult>> beginSubmitMerged(List<MergedWrite> merged) {
        return resultsOf(System.nanoTime(), writes.submitMerged(merged));
    }

    private Supplier<List<SubmitResult>> resultsOf(long start, CompletableFuture<List<SubmitResult>> writing) {
        return () -> {
            List<SubmitResult> results = calls().await("submitAll", true, start, writing);
            results.forEach(calls()::wrote);
            return results;
        };
    }

    @Override
    public SubmitResult set(Submission submission) {
        return write("set", submission, writes::set);
    }

    @Override
    public boolean remove(String member) {
        return calls().await("remove", true, () -> writes.remove(member));
    }

    @Override
    public List<LoggedSubmission> submissions(String member) {
        return calls().await("submissions", false, () -> new MemberLogs(shardSet).submissions(member));
    }

    @Override
    public boolean revoke(String member, String id) {
        return calls().await("revoke", true, () -> writes.revoke(member, id));
    }

    @Override
    public boolean ban(String member) {
        return calls().await("ban", true, () -> writes.ban(member));
    }

    @Override
    public boolean unban(String member) {
        return calls().await("unban", true, () -> new Unbanning(writes).of(member));
    }

    @Override
    public boolean isBanned(String member) {
        return calls().await("isBanned", false, () -> writes.isBanned(member));
    }

    @Override
    public int attemptsLeft(String member) {
        return calls().await("attemptsLeft", false, () -> writes.attemptsLeft(member));
    }

    @Override
    public boolean suspend(String member) {
        board.checkChangeable();
        return changeSuspension("suspend", () -> new Suspending(board).suspend(member));
    }

    @Override
    public boolean reinstate(String member) {
        return changeSuspension("reinstate", () -> new Suspending(board).reinstate(member));
    }

    @Override
    public boolean isSuspended(String member) {
        boolean suspended = calls().await("isSuspended", false, () -> new Suspending(board).isSuspended(member));
        if (suspended) {
            decorator.foundExcluded(ShardSet.root(board), member);
            decorator.whenShown(shardSet, List.of(member)).join();
        }
        return suspended;
    }

    /** Runs work that fills the board, after which no cache of this process may show it as it was. */
    public <T> T fill(Supplier<T> work) {
        try {
            return work.get();
        } finally {
            decorator.afterChange(shardSet, Decorator.Change.SUSPENSION, true);
            decorator.whenAllShown().join();
        }
    }

    private boolean changeSuspension(String operation, BooleanSupplier change) {
        return writes.call(Decorator.Change.SUSPENSION, () -> calls().call(operation, change::getAsBoolean));
    }

    @Override
    public Erasure erase(Collection<String> members, Consumer<Progress> progress) {
        List<String> ids = Limits.distinctIds("members", "a member id", members, Limits.MAX_ERASED);
        return erased(() ->
                calls().call("erase", () -> new Erasing(board).erase(ids, requireNonNull(progress, "progress"))));
    }

    /** Tells the decorator even if the erasure fails, because part of it may be done. */
    public final Erasure erased(Supplier<Erasure> erasure) {
        try {
            Erasure result = erasure.get();
            decorator.whenAllShown().join();
            return result;
        } finally {
            decorator.afterErasure(shardSet);
        }
    }

    @Override
    public void delete() {
        calls().run("delete", new BoardDeletion(writes)::run);
    }

    /** Runs the handlers for all that they are owed, except the exempt ones. Returns false if the board has no handler. */
    public boolean settleForDeletion(Set<String> exempt) {
        return new BoardDeletion(writes).settle(exempt);
    }

    @Override
    public BoardView view(Reset reset) {
        Schedule wanted = Resets.scheduleOf(reset);
        return findView(wanted)
                .or(() -> {
                    // Another instance may have added it.
                    Futures.await(board.known().confirmAlive());
                    return findView(wanted);
                })
                .map(own -> new ViewHandle(shardSet, own, decorator.inherited()))
                .orElseThrow(() -> new IllegalArgumentException("board '" + name() + "' has the resets "
                        + board.definition().resets() + ", but not " + reset));
    }

    /** Returns the views by their stored names, in order. */
    public Map<String, BoardView> viewsByName() {
        Map<String, BoardView> views = new LinkedHashMap<>();
        board.views().forEach(own -> views.put(own.name(), new ViewHandle(shardSet, own, decorator.inherited())));
        return views;
    }

    private Optional<View> findView(Schedule wanted) {
        return board.views().stream()
                .filter(own -> own.schedule().equals(wanted)
                        || (wanted instanceof SeasonList && own.schedule() instanceof SeasonList))
                .findAny();
    }

    @Override
    public Leaderboard partition(String name) {
        if (partitionName().isPresent()) {
            throw new IllegalStateException(shardSet() + " cannot have partitions of its own");
        }
        return new BoardHandle(ShardSet.of(board, name), decorator.inherited());
    }

    @Override
    public Optional<String> partitionName() {
        return shardSet().partition();
    }

    @Override
    public Stream<String> partitions() {
        calls().await("partitions", false, board.known()::confirmAlive);
        return partitionName().isPresent() ? Stream.empty() : board.partitionNames();
    }

    @Override
    public void replaceWith(Stream<Submission> submissions) {
        board.checkChangeable();
        writes.run(
                Decorator.Change.REPLACEMENT,
                () -> calls().run("replaceWith", () -> new Replacement(shardSet, writer()).run(submissions)));
    }

    @Override
    public void replaceWith(Ranking base, Function<String, BigDecimal> factor) {
        replaceWith(new Replacement(shardSet, writer()).scaled(base, factor));
    }

    /** Looks for damage, as {@link BoardCheck} describes. Blocks. */
    public void check(
            Consumer<String> faults, LongConsumer progress, @Nullable BiConsumer<String, BooleanSupplier> repairing) {
        new BoardCheck(faults, progress, repairing).run(shardSet);
    }

    @Override
    public Housekeeper housekeeping() {
        return new Housekeeper(board, PeriodHandle::new);
    }

    @Override
    public AsyncLeaderboard async() {
        return async;
    }

    @Override
    public String toString() {
        return decorator.prefix() + "Leaderboard[" + name()
                + partitionName().map(partition -> "/" + partition).orElse("") + "]";
    }
}
