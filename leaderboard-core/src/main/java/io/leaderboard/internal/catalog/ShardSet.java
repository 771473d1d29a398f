package io.leaderboard.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.LayoutChanged;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardStore;
import io.leaderboard.internal.spi.StoredKind;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A board itself, or one of its partitions, with its shards and records. Creating a shard set does no I/O. */
public final class ShardSet {
    private final Board board;
    private final Shards shards;
    private final ShardSetParts parts;
    private final LostShards losses;

    private ShardSet(Board board, ShardSetAddress address) {
        this.board = board;
        parts = board.partsAt(address);
        shards = parts.shards();
        losses = new LostShards(shards);
    }

    /** Returns the shard set of the board itself, which holds no partition's members. */
    public static ShardSet root(Board board) {
        return new ShardSet(board, board.address());
    }

    public static ShardSet of(Board board, String partition) {
        return new ShardSet(board, ShardSetAddress.named(board.registration(), partition));
    }

    /** Returns the board's own shard set for an empty name, as stored records have it. */
    public static ShardSet rootOr(Board board, String partition) {
        return partition.isEmpty() ? root(board) : of(board, partition);
    }

    /** Returns the shard sets of all partitions, and last the board's own. The stream blocks while it reads each page. */
    public static Stream<ShardSet> all(Board board) {
        return Stream.concat(board.partitionNames().map(name -> of(board, name)), Stream.of(root(board)));
    }

    public Board board() {
        return board;
    }

    public ShardSetAddress address() {
        return shards.address();
    }

    public Optional<String> partition() {
        return isRoot() ? Optional.empty() : Optional.of(address().partition());
    }

    /** Returns whether these are the shards of the board itself, and not of a partition. */
    public boolean isRoot() {
        return address().isRoot();
    }

    /** Returns the escaped names of the board and the partition. */
    public String id() {
        return address().id();
    }

    public Ledger records(StoredKind kind) {
        return address().records(kind);
    }

    public Floors floors() {
        return new Floors(address());
    }

    public Shards shards() {
        return shards;
    }

    public Openings openings() {
        return parts.openings();
    }

    public ShardWriter writer() {
        return parts.writer();
    }

    public ShardStore store() {
        return board.backend().shards();
    }

    /** Returns a number that changes whenever one of the shard set's rankings does. Decaying scores always change. */
    public CompletableFuture<Long> version() {
        Clock clock = board.registration().options().clock();
        return shards.askEach(shard -> ask(shard, store()::version))
                .thenApply(versions -> versions.stream()
                                .mapToLong(version -> version.orElse(0L))
                                .sum()
                        + (board.losses().affect(address()) ? 1 : 0)
                        + (board.state().rules().decays() ? clock.millis() : 0));
    }

    /** Asks the shard that holds a member. */
    public <T> CompletableFuture<Optional<T>> askHome(
            byte[] member, Function<Shard, CompletableFuture<Optional<T>>> question) {
        return shards.following(current -> ask(Shards.homeOf(member, current), question));
    }

    /**
     * Returns a shard's answer, or nothing if the shard does not exist. Fails if it is lost or the board deleted. The caller must be
     * {@link Shards#following}.
     */
    public <T> CompletableFuture<Optional<T>> ask(
            Shard shard, Function<Shard, CompletableFuture<Optional<T>>> question) {
        return question.apply(shard)
                .thenCompose(found -> found.isPresent()
                        ? completedFuture(found)
                        : parts.findingLost().join(this::explainAbsence).thenApply(lost -> {
                            if (!board.registration().owns(shard)) {
                                throw new LayoutChanged();
                            }
                            losses.refuseIfAmong(lost, shard.id().index());
                            return found;
                        }));
    }

    /** Callers share one run of this, because all absent shards ask at once and each run calls every shard. */
    private CompletableFuture<List<Integer>> explainAbsence() {
        return losses.find()
                .thenCombine(board.known().confirmAlive(), (lost, alive) -> lost)
                .thenCompose(lost -> (lost.isEmpty() ? store().memory().verifyIfKnown(shards.list()) : Futures.done())
                        .thenApply(ignored -> lost));
    }

    /** Fails if a shard is lost. */
    public CompletableFuture<Void> checkWhole() {
        return losses.find().thenAccept(losses::refuseIfAny);
    }

    /** Brings the known losses up to date, as {@link LossAlarm#verify} does. */
    public CompletableFuture<Void> loadLosses() {
        return board.lossAlarm().verify(shards);
    }

    /** Shard sets are equal if they share their parts, as all of a handle's roots do. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ShardSet that && shards.equals(that.shards);
    }

    @Override
    public int hashCode() {
        return shards.hashCode();
    }

    @Override
    public String toString() {
        return address().toString();
    }
}
