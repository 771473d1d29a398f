package io.leaderboard.internal.board;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Names;
import io.leaderboard.internal.store.Backend;
import io.leaderboard.internal.store.Registry;
import io.leaderboard.internal.store.ShardAdmin;
import io.leaderboard.internal.store.ShardId;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates, confirms and deletes the registry's record of one board name. */
final class Catalog {
    private static final Logger LOG = LoggerFactory.getLogger(Catalog.class);
    private static final String LIST = "boards";

    private final Registry registry;
    private final ShardAdmin admin;
    private final String board;
    private final Function<BoardRecord, CompletableFuture<Void>> eraser;

    private volatile boolean seenDeleted;

    /** The eraser removes the data of a record that is marked as being deleted. */
    Catalog(Backend backend, String board, Function<BoardRecord, CompletableFuture<Void>> eraser) {
        this.registry = backend.registry();
        this.admin = backend.admin();
        this.board = board;
        this.eraser = eraser;
    }

    /** Returns the live record, after creating it or finishing a deletion that was cut short. */
    CompletableFuture<BoardRecord> register(Definition definition) {
        return read().thenCompose(found -> {
            BoardRecord stored = found.orElse(null);
            if (stored != null && stored.state() == BoardRecord.State.LIVE) {
                definition.checkAgainst(board, stored.definition());
                // Changes nothing, but a store that confirms its writes then confirms this record, whoever wrote it.
                return replace(stored, stored).thenApply(ignored -> stored);
            }
            CompletableFuture<?> step;
            if (stored != null && stored.state() == BoardRecord.State.DELETING) {
                step = finishDeleting(stored);
            } else if (stored != null) {
                step = replace(
                        stored, new BoardRecord(BoardRecord.State.LIVE, stored.generation() + 1, definition.text()));
            } else {
                step = createFirst(definition);
            }
            return step.thenCompose(ignored -> register(definition));
        });
    }

    /** If only the registry was lost, the board's data is still there, and tells its generation. */
    private CompletableFuture<?> createFirst(Definition definition) {
        return admin.owner(new ShardId(Names.escape(board), 0, definition.shards()))
                .thenCompose(owner -> {
                    BoardRecord first = new BoardRecord(
                            BoardRecord.State.LIVE,
                            owner.map(BoardRecord::generationOf).orElse(1L),
                            definition.text());
                    if (owner.isEmpty() || owner.get().equals(first.owner())) {
                        return replace(null, first);
                    }
                    return read().thenApply(
                                    meanwhile -> Optional.of(meanwhile.orElseThrow(() -> ShardLife.foreign(board, 0))));
                });
    }

    /** Fails if the board has been deleted. A record that is simply gone counts as alive: deletion leaves one. */
    CompletableFuture<Void> confirm(BoardRecord ours) {
        return read().thenAccept(found -> checkSame(ours, found.orElse(ours)));
    }

    /** As {@link #confirm}, and stores the record again if it is gone. */
    CompletableFuture<Void> restore(BoardRecord ours) {
        return read().thenCompose(found -> {
                    if (found.isPresent()) {
                        return completedFuture(found);
                    }
                    checkSame(ours, ours);
                    LOG.warn(
                            "The store has lost the definition of board '{}', and probably its data; storing it again",
                            board);
                    return replace(null, ours);
                })
                .thenAccept(found -> checkSame(ours, found.orElseThrow()));
    }

    CompletableFuture<Void> delete(BoardRecord ours) {
        BoardRecord deleting = ours.in(BoardRecord.State.DELETING);
        return replace(ours, deleting)
                .thenCompose(
                        found -> found.isPresent() || seenDeleted ? completedFuture(found) : replace(null, deleting))
                .thenCompose(found -> {
                    seenDeleted = true;
                    return found.equals(Optional.of(deleting)) ? finishDeleting(deleting) : Futures.done();
                });
    }

    private CompletableFuture<Void> finishDeleting(BoardRecord deleting) {
        return eraser.apply(deleting)
                .thenCompose(ignored -> replace(deleting, deleting.in(BoardRecord.State.DELETED)))
                .thenAccept(ignored -> {});
    }

    private void checkSame(BoardRecord ours, BoardRecord stored) {
        // Remembered, so that not even a server that loses its data lets this handle bring the board back.
        if (seenDeleted || !stored.equals(ours)) {
            seenDeleted = true;
            throw new BoardDeletedException(board);
        }
    }

    private CompletableFuture<Optional<BoardRecord>> read() {
        return registry.get(LIST, Names.escape(board)).thenApply(this::parse);
    }

    private CompletableFuture<Optional<BoardRecord>> replace(@Nullable BoardRecord expected, BoardRecord next) {
        return registry.compareAndSet(LIST, Names.escape(board), expected == null ? null : expected.text(), next.text())
                .thenApply(this::parse);
    }

    private Optional<BoardRecord> parse(Optional<String> text) {
        return text.map(stored -> BoardRecord.parse(board, stored));
    }
}
