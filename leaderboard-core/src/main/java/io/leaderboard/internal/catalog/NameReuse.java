package io.leaderboard.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.MaintenanceSettings;
import io.leaderboard.internal.model.period.Span;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.StoredText;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * Gives new settlement keys to a board or partition whose name may have been used before.
 *
 * <p>A board that follows a deleted one gets a random mark. For partitions, the board keeps no list of deleted names,
 * which would grow for ever. It keeps one rising time, that of the last deletion of a partition with a period that was
 * closed while it could still take writes. Only such a period can be settled again under the same name. A new partition
 * takes that time as its mark, and uses it for the periods that had begun by then. Later periods keep plain keys.
 */
public final class NameReuse {
    private static final String MARK = StoredKind.NAME_MARK.ledgerPlace().name();
    private static final String LAST_DELETION = "deleted";
    // A handle writes a mark back that it misses, so taking one away needs a record.
    private static final String NO_MARK = "-";
    private static final long NEVER = Long.MIN_VALUE;

    private final Registration board;
    private final AtomicLong lastDeletion = new AtomicLong(NEVER);
    private volatile String boardMark = "";

    NameReuse(Registration board) {
        this.board = board;
    }

    /** Returns what the period's settlement keys end with, which is usually nothing. */
    public CompletableFuture<String> suffix(ShardSetAddress shardSet, Span period) {
        return markOf(shardSet).thenCombine(readBoardMark(), (mark, ofBoard) -> {
            boolean applies = mark != NEVER && !period.start().isAfter(Instant.ofEpochMilli(mark));
            String ofPartition = applies ? "@" + Long.toString(mark, Character.MAX_RADIX) : "";
            return (ofBoard.isEmpty() ? "" : "#" + ofBoard) + ofPartition;
        });
    }

    /** Gives a restored board the mark that it had, or none, even if it has been deleted and built again since. Blocks. */
    public void restoreMark(Optional<String> had) {
        Futures.awaitWrite(ownLedger().putIf(MARK, had.orElse(NO_MARK), stored -> !stored.equals(had)));
        Futures.awaitWrite(readBoardMark());
    }

    /** Learns the board's records, and writes back those that the store has lost. */
    CompletableFuture<Void> restore() {
        long known = lastDeletion.get();
        return CompletableFuture.allOf(
                boardMark.isEmpty() ? readBoardMark() : offerBoardMark(boardMark), raiseLastDeletion(known, known));
    }

    CompletableFuture<?> beforeOpening(ShardSetAddress partition) {
        return records().get(LAST_DELETION).thenCompose(stored -> {
            long last = lastDeletion.accumulateAndGet(timeIn(stored), Math::max);
            return last == NEVER ? completedFuture(stored) : partition.ledger().putIfAbsent(MARK, Long.toString(last));
        });
    }

    /** Makes sure that the next partition of this name gets a later mark, by which the periods that are closed early have begun. Blocks. */
    void beforeDropping(ShardSetAddress partition, Map<String, String> records) {
        Instant now = board.now();
        Instant writable =
                now.minus(Objects.requireNonNullElse(board.maintenance().grace(), MaintenanceSettings.DEFAULT_GRACE));
        long next = timeIn(Optional.ofNullable(records.get(MARK))) + 1;
        Map<String, String> floors =
                Futures.awaitWrite(new Floors(partition).records().all());
        board.state().views().stream()
                .filter(view -> !view.rolls() && floors.containsKey(view.name()))
                .flatMap(view -> Stream.of(Floors.parseOrNone(Optional.ofNullable(floors.get(view.name()))))
                        .filter(floor -> view.at(writable).order() < floor))
                .max(Long::compare)
                .map(floor -> Math.max(next, floor - 1))
                .ifPresent(least -> Futures.awaitWrite(raiseLastDeletion(least, Math.max(least, now.toEpochMilli()))));
    }

    /** Stores a time unless the stored one is high enough. So partitions that are deleted together need one write. */
    private CompletableFuture<?> raiseLastDeletion(long least, long time) {
        return records()
                .update(LAST_DELETION, stored -> timeIn(stored) < least ? Long.toString(time) : null)
                .thenApply(stored -> lastDeletion.accumulateAndGet(timeIn(stored), Math::max));
    }

    /** Returns the board's mark as this handle last read it, or an empty text if it has none. */
    String boardMark() {
        return boardMark;
    }

    /** Stores a mark unless the board has one, and learns the one that holds. */
    CompletableFuture<String> offerBoardMark(String mark) {
        return ownLedger().putIfAbsent(MARK, mark).thenCompose(ignored -> readBoardMark());
    }

    CompletableFuture<String> readBoardMark() {
        return ownLedger().get(MARK).thenApply(stored -> {
            stored.ifPresent(mark -> boardMark = mark.equals(NO_MARK) ? "" : mark);
            return boardMark;
        });
    }

    private static CompletableFuture<Long> markOf(ShardSetAddress shardSet) {
        return shardSet.isRoot()
                ? completedFuture(NEVER)
                : shardSet.ledger().get(MARK).thenApply(NameReuse::timeIn);
    }

    private static long timeIn(Optional<String> record) {
        return record.map(text -> StoredText.number("time of a partition's deletion", text))
                .orElse(NEVER);
    }

    private Ledger ownLedger() {
        return ShardSetAddress.root(board).ledger();
    }

    private Ledger records() {
        return board.records(StoredKind.LAST_DELETION);
    }
}
