package io.leaderboard.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.Owners;
import io.leaderboard.internal.spi.Part;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardMoves;
import io.leaderboard.internal.spi.ShardStatus;
import io.leaderboard.internal.spi.TableAdmin;
import io.leaderboard.internal.value.MemberHash;
import io.leaderboard.internal.value.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Copies one parent shard to its children, a bounded step at a time. Before the change is committed, this only keeps the children
 * close behind. After that, it seals the parent, copies the rest and opens the children. Any number of callers may do that together.
 */
public final class ShardMove {
    private static final int ROWS_AT_ONCE = 500;

    private record Child(Shard shard, ShardStatus status) {
        boolean isReadyFor(Optional<String> token) {
            return status.writtenMillis() != Long.MIN_VALUE || status.seal().equals(token);
        }

        boolean isLoading() {
            return status.seal().orElse("").startsWith(ShardMoves.LOADING);
        }
    }

    private final Registration board;
    private final BoardState state;
    private final ShardMoves moves;
    private final TableAdmin tables;
    private final Shard parent;
    private final List<Shard> children;
    private final boolean sealed;
    private final Deque<Supplier<CompletableFuture<?>>> steps = new ArrayDeque<>();
    private Map<String, Long> floors = Map.of();
    private boolean refused;
    private boolean ended;
    private long backlog;
    private long rounds;
    private long copied;

    ShardMove(Registration board, BoardState state, Shard parent, List<Shard> allChildren) {
        this.board = board;
        this.state = state;
        this.parent = parent;
        moves = board.backend().moves();
        tables = board.backend().tables();
        sealed = !state.revision().isCopying();
        // While they are filled, children have the revision before the commit. So they refuse every other call.
        String filling = Owners.withRevision(state.owner(), state.revision().number() - (sealed ? 1 : 0));
        children = allChildren.stream()
                .filter(child ->
                        child.id().index() % parent.id().count() == parent.id().index())
                .map(child -> child.withOwner(filling))
                .toList();
    }

    /** Returns how many notes the parent had when the last round began. */
    public long backlog() {
        return backlog;
    }

    public long rounds() {
        return rounds;
    }

    /** Returns how many members have been read from whole tables since the last call. */
    public long takeCopied() {
        long taken = copied;
        copied = 0;
        return taken;
    }

    /**
     * Runs one step, and returns whether there are more. Before the commit, it ends with the first round that takes every note.
     *
     * <p>A step that fails is lost, so go on only if the parent has been made anew. It then has another token, and is copied whole.
     */
    public CompletableFuture<Boolean> step() {
        Supplier<CompletableFuture<?>> next = steps.poll();
        return (next == null ? beginRound() : next.get()).thenApply(ignored -> !isDone());
    }

    public boolean isDone() {
        return ended && steps.isEmpty();
    }

    /** The children are asked first. If they are ready, the notes that call for filling them were made before this round. */
    private CompletableFuture<?> beginRound() {
        refused = false;
        String token = ShardMoves.LOADING + Names.randomToken();
        Function<Shard, CompletableFuture<Child>> ask =
                child -> tables.status(child.inAnyRevision(), List.of()).thenApply(status -> new Child(child, status));
        return Futures.map(children, ask)
                .thenCompose(asked -> moves.nextRound(parent, token, sealed).thenCompose(round -> begin(round, asked)));
    }

    private CompletableFuture<Void> begin(Optional<ShardMoves.Round> round, List<Child> asked) {
        Optional<String> token = round.map(ShardMoves.Round::token);
        List<Child> unready =
                asked.stream().filter(child -> !child.isReadyFor(token)).toList();
        if (round.isEmpty()) {
            ended = true;
            return Futures.forAll(unready.stream().filter(Child::isLoading).toList(), this::discard);
        }
        Function<Child, CompletableFuture<?>> renew = child ->
                discard(child).thenCompose(gone -> board.backend().admin().prepare(child.shard, token.orElseThrow()));
        return unready.isEmpty()
                ? plan(round.get())
                : noteEverything().thenCompose(ignored -> Futures.forAll(unready, renew));
    }

    private CompletableFuture<Void> discard(Child child) {
        Optional<String> seal = child.status.seal();
        return seal.isEmpty()
                ? Futures.done()
                : board.backend().admin().drop(child.shard.inAnyRevision(), seal.get(), child.status.tables());
    }

    private CompletableFuture<?> noteEverything() {
        return tables.status(parent, List.of()).thenCompose(status -> {
            List<String> all = new ArrayList<>(status.tables());
            Part.BESIDE_TABLES.forEach(part -> all.add(part.name()));
            return Futures.inPieces(
                    all, ROWS_AT_ONCE, names -> moves.noteWhole(parent, names).thenApply(ignored -> names));
        });
    }

    private CompletableFuture<Void> plan(ShardMoves.Round round) {
        backlog = round.backlog();
        rounds++;
        Map<String, List<byte[]>> keysByPart = new LinkedHashMap<>();
        for (ShardMoves.Change change : round.changes()) {
            if (change.key().length == 0) {
                steps.add(() -> scan(round, change, Scan.START, true));
            } else {
                keysByPart
                        .computeIfAbsent(change.part(), ignored -> new ArrayList<>())
                        .add(change.key());
            }
        }
        keysByPart.forEach((name, keys) -> steps.add(() -> copy(round, partNamed(name), keys)));
        steps.add(() -> endRound(round));
        return round.changes().isEmpty()
                ? Futures.done()
                : tables.peek(parent, state.views().stream().map(View::name).toList())
                        .thenAccept(status -> floors = status.floors());
    }

    private CompletableFuture<?> copy(ShardMoves.Round round, Part part, List<byte[]> keys) {
        // A member of a window can have thousands of steps.
        List<List<byte[]>> pieces = Paged.pieces(keys, part.isWindow() ? 8 : ROWS_AT_ONCE);
        return Futures.forAll(
                pieces,
                1,
                piece -> moves.read(parent, part, piece, Scan.START).thenCompose(rows -> load(round, part, rows)));
    }

    private CompletableFuture<?> scan(ShardMoves.Round round, ShardMoves.Change whole, String cursor, boolean first) {
        Part part = partNamed(whole.part());
        return moves.read(parent, part, List.of(), cursor).thenCompose(rows -> {
            copied += part.isRanking() ? rows.rows().size() : 0;
            if (!rows.cursor().equals(Scan.START) && !refused) {
                steps.addFirst(() -> scan(round, whole, rows.cursor(), false));
            }
            return (first && part.table() != null
                            ? onEachChild(child -> moves.empty(child, round, whole, rows.edition()))
                            : Futures.done())
                    .thenCompose(ignored -> load(round, part, rows));
        });
    }

    private CompletableFuture<Void> load(ShardMoves.Round round, Part part, ShardMoves.Rows rows) {
        int count = children.get(0).id().count();
        Map<Integer, List<ShardMoves.Row>> byChild = rows.rows().stream()
                .collect(Collectors.groupingBy(
                        row -> part.byMember() ? MemberHash.shardOf(Part.memberOf(row.key()), count) : 0));
        return onEachChild(child -> Futures.inPieces(
                        byChild.getOrDefault(part.byMember() ? child.id().index() : 0, List.of()),
                        ROWS_AT_ONCE,
                        piece -> piece.isEmpty()
                                ? completedFuture(List.<Boolean>of())
                                : moves.load(child, round, part, piece).thenApply(List::of))
                .thenApply(loaded -> !loaded.contains(false)));
    }

    private CompletableFuture<?> endRound(ShardMoves.Round round) {
        boolean tookAll = round.backlog() == round.changes().size();
        if (refused) {
            return Futures.done();
        }
        if (!round.changes().isEmpty()) {
            ended = tookAll && !sealed;
            return moves.clear(parent, round);
        }
        ended = true;
        return !sealed
                ? Futures.done()
                : onEachChild(child -> moves.open(child, round, state.owner())).thenCompose(ignored -> {
                    ended = !refused;
                    return refused ? Futures.done() : moves.markMoved(parent);
                });
    }

    private CompletableFuture<Void> onEachChild(Function<Shard, CompletableFuture<Boolean>> step) {
        return Futures.map(children, step).thenAccept(done -> refused |= done.contains(false));
    }

    /** A closed table keeps all its members in order, as one that is being restored does. */
    private Part partNamed(String name) {
        for (Part part : Part.BESIDE_TABLES) {
            if (part.name().equals(name)) {
                return part;
            }
        }
        Table table = state.tableNamed(name, board.now());
        return Part.of(table.order() < floors.getOrDefault(table.view(), Table.NO_FLOOR) ? table.reopened() : table);
    }
}
