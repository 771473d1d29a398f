package io.leaderboard.internal.roster;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.StoreException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.spi.shared.Rosters;
import io.leaderboard.internal.spi.shared.Rosters.Edit;
import io.leaderboard.internal.spi.shared.Rosters.Reply;
import io.leaderboard.internal.spi.shared.Rosters.Seen;
import io.leaderboard.internal.spi.shared.Rosters.Status;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.StoredText;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Calls the roster of a teams' board. If the roster lacks what this handle has seen, that is recorded as a loss of the board, and the
 * call goes on with what is there. Its methods block.
 */
public final class Roster {
    static final int PAGE = 5_000;
    static final int PREFIXES_AT_ONCE = 1_000;
    /** The key of the ledger's record that the roster has been made. */
    private static final String MADE = "roster";

    private static final int MAX_RECOVERIES = 3;

    private final Board board;
    private final Rosters rosters;
    private final String writer = Names.randomToken();
    // A roster that exists has at least the version 1.
    private final AtomicLong version = new AtomicLong(1);
    private final AtomicLong written = new AtomicLong();
    private final ReentrantLock recovering = new ReentrantLock();
    private volatile @Nullable Sighting last;

    /** When the roster was last found whole, by the server's clock and by the board's. */
    private record Sighting(long serverMillis, Instant soundAt) {}

    public Roster(Board board) {
        this.board = board;
        rosters = board.backend().rosters();
    }

    /** Makes the roster if it is new, and records a loss if it has had one. */
    public void verify() {
        read(List.of(), "", 1);
    }

    /** Works like {@link #verify}, for a caller who knows that the roster has existed. */
    public void verifyExisting() {
        Futures.awaitWrite(records().putIfAbsent(MADE, "-"));
        verify();
    }

    List<Map.Entry<String, String>> read(List<String> prefixes, String from, int limit) {
        return call(seen -> Futures.await(rosters.read(name(), seen, prefixes, from, limit)))
                .records();
    }

    /** The stream blocks while it reads each page. */
    Stream<Map.Entry<String, String>> under(String prefix) {
        return Paged.stream(
                before -> before != null && before.size() < PAGE
                        ? Optional.empty()
                        : Optional.of(read(List.of(prefix), before == null ? "" : after(before), PAGE)),
                (List<Map.Entry<String, String>> page) -> page);
    }

    /** Returns the values of those keys that have one. Up to {@link #PREFIXES_AT_ONCE} keys are read from one state. */
    Map<String, String> get(Collection<String> keys) {
        Map<String, String> found = new HashMap<>();
        List<String> whole = keys.stream().map(key -> key + " ").sorted().toList();
        for (List<String> piece : Paged.pieces(whole, PREFIXES_AT_ONCE)) {
            read(piece, "", PAGE).forEach(record -> found.put(record.getKey(), record.getValue()));
        }
        return found;
    }

    Status change(List<Edit> edits, boolean grows) {
        Reply reply = call(seen -> Futures.awaitWrite(rosters.change(name(), seen, edits, grows)));
        if (reply.status() == Status.DONE) {
            written.accumulateAndGet(reply.version(), Math::max);
        }
        return reply.status();
    }

    /** Removes the records of the handles that have changed nothing for long. */
    public void pruneWriters() {
        Stream<Edit> idle = under(Rosters.WRITERS)
                .filter(own -> StoredText.number("version of a roster", own.getValue())
                        < version.get() - Rosters.WRITER_LIFETIME)
                .map(own -> new Edit(Edit.Kind.REMOVE, own.getKey(), own.getValue()));
        Paged.forEachPiece(idle, PREFIXES_AT_ONCE, piece -> change(piece, false));
    }

    /** Returns the first key after a page. '!' is the lowest character that a key can have. */
    static String after(List<Map.Entry<String, String>> page) {
        return page.get(page.size() - 1).getKey() + "!";
    }

    private Reply call(Function<Seen, Reply> operation) {
        for (int recoveries = 0; recoveries < MAX_RECOVERIES; recoveries++) {
            Sighting now = now();
            Reply reply = operation.apply(seen());
            if (reply.status() != Status.BEHIND) {
                version.accumulateAndGet(reply.version(), Math::max);
                last = now;
                return reply;
            }
            recovering.lock();
            try {
                recover();
            } finally {
                recovering.unlock();
            }
        }
        throw new StoreException(
                StoreException.Reason.DAMAGED,
                "the store keeps losing the memberships of board '" + board.name() + "'");
    }

    /** The record is read ahead of the roster, because another instance may be making the two in the other order. */
    private void recover() {
        boolean wasMade = Futures.await(records().get(MADE)).isPresent();
        if (Futures.await(rosters.read(name(), seen(), List.of(), "", 1)).status() != Status.BEHIND) {
            return;
        }
        Futures.awaitWrite(board.known().restoreRecords());
        Sighting seen = last;
        if (seen == null ? wasMade : !Futures.await(board.losses().isExcused(seen.serverMillis))) {
            Futures.awaitWrite(board.losses().addMissedWrites(seen == null ? board.now() : seen.soundAt));
        }
        Reply made = Futures.awaitWrite(
                rosters.change(name(), new Seen(writer, 0, 0), List.of(ChangedTeams.noteAll()), false));
        version.set(made.version());
        written.set(made.version());
        // A deletion that has run meanwhile has not seen this roster.
        Futures.awaitWrite(board.known()
                .confirmAlive()
                .exceptionallyCompose(
                        Futures.cleanUpIf(BoardDeletedException.class::isInstance, () -> rosters.drop(name()))));
        Futures.awaitWrite(records().putIfAbsent(MADE, "-"));
    }

    private Seen seen() {
        return new Seen(writer, version.get(), written.get());
    }

    private Sighting now() {
        return new Sighting(board.losses().serverMillis(), board.now());
    }

    private String name() {
        return board.state().ledger().list();
    }

    private Ledger records() {
        return board.records(StoredKind.TEAMS);
    }
}
