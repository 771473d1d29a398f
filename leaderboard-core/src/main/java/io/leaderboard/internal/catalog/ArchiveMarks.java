package io.leaderboard.internal.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.StoredKind;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * Tells a board's or partition's archived periods from those of a deleted one that had its name. The board's mark is
 * that of {@link NameReuse}. A partition gets one when it is deleted with archived periods, but not when it is dropped
 * for being idle. A handle remembers the marks, so that it can read archives while the store is down.
 */
public final class ArchiveMarks {
    private static final String SEARCHED = "archives";
    private static final long READERS_WAIT_MILLIS = 250;

    /**
     * The marks of one use of a name.
     *
     * @param ofBoard empty if there is none
     * @param ofPartition a time that rises with each deletion, or 0 if there is none
     */
    public record Marks(String ofBoard, long ofPartition) {}

    private final Registration board;
    private final NameReuse nameReuse;
    private final Map<String, Long> ofPartitions = new ConcurrentHashMap<>();
    private volatile boolean answers = true;
    private volatile boolean searchedHere;

    ArchiveMarks(Registration board, NameReuse nameReuse) {
        this.board = board;
        this.nameReuse = nameReuse;
    }

    /** Answers from what this handle has read. The partition's name is empty for the board itself. */
    public Marks of(String partition) {
        return new Marks(nameReuse.boardMark(), ofPartitions.getOrDefault(key(partition), 0L));
    }

    /** Reads the marks of a partition, or of the board for the empty name. */
    public CompletableFuture<Void> read(String partition) {
        return CompletableFuture.allOf(
                nameReuse.readBoardMark(),
                partition.isEmpty()
                        ? Futures.done()
                        : records().number(key(partition)).thenAccept(mark -> remember(key(partition), mark)));
    }

    /** Works like {@link #read}, but never fails, and hardly waits for a store that is down. */
    public CompletableFuture<?> tryToRead(String partition) {
        boolean waits = answers;
        CompletableFuture<Boolean> reading = read(partition)
                .handle((ignored, failure) -> failure == null)
                .completeOnTimeout(false, READERS_WAIT_MILLIS, TimeUnit.MILLISECONDS)
                .thenApply(answered -> answers = answered);
        return waits ? reading : Futures.done();
    }

    /** Reads all marks, and writes back those that the store has lost. Blocks. */
    public void restore() {
        Futures.awaitWrite(nameReuse.readBoardMark());
        Map<String, Long> stored = Futures.awaitWrite(records().all(key -> key, Ledger::parseNumber));
        stored.forEach(this::remember);
        Map<String, Long> lost = new HashMap<>(ofPartitions);
        lost.entrySet().removeAll(stored.entrySet());
        Futures.awaitWrite(Futures.forAll(lost.entrySet(), own -> records().raise(own.getKey(), own.getValue())));
        if (searchedHere) {
            Futures.awaitWrite(board.records(StoredKind.SEARCHES).putIfAbsent(SEARCHED, "-"));
            searchedHere = false;
        }
    }

    /** Gives a partition a new mark, which hides what the archives have of it. Blocks. */
    public void renew(String partition) {
        Futures.awaitWrite(read(partition));
        raise(partition, Math.max(of(partition).ofPartition() + 1, board.now().toEpochMilli()));
    }

    /** Gives a partition a mark, unless it has a later one. Blocks. */
    public void raise(String partition, long mark) {
        if (Futures.awaitWrite(records().number(key(partition))) < mark) {
            Futures.awaitWrite(records().raise(key(partition), mark));
        }
        remember(key(partition), mark);
    }

    /** Gives the board a mark, unless the store or this handle has one. */
    public CompletableFuture<?> offer(String mark) {
        return nameReuse.boardMark().isEmpty() ? nameReuse.offerBoardMark(mark) : Futures.done();
    }

    /** Returns whether the archives have been searched for marks since the ledger began. */
    public CompletableFuture<Boolean> areSearched() {
        return searchedHere
                ? CompletableFuture.completedFuture(true)
                : board.records(StoredKind.SEARCHES).get(SEARCHED).thenApply(Optional::isPresent);
    }

    /** The next {@link #restore} stores this, because a reader must not depend on a write. */
    public void noteSearch() {
        searchedHere = true;
    }

    private void remember(String key, long mark) {
        if (mark > 0) {
            ofPartitions.merge(key, mark, Math::max);
        }
    }

    /** The name itself may be a user's id, which must not outlive the partition. */
    private static String key(String partition) {
        return UUID.nameUUIDFromBytes(partition.getBytes(UTF_8)).toString();
    }

    private Ledger records() {
        return board.records(StoredKind.PARTITION_MARKS);
    }
}
