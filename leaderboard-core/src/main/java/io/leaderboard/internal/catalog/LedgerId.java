package io.leaderboard.internal.catalog;

import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.StoredText;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The text of a ledger's id, which tells whether the ledger may lack partitions, and the record of the search for them. */
final class LedgerId {
    private static final String BEGUN_LATE = "?";
    private static final String DONE = "partitions";

    private LedgerId() {}

    static String random(boolean isNewBoard, long serverMillis) {
        return (isNewBoard ? "" : BEGUN_LATE) + Names.randomToken() + " " + serverMillis;
    }

    static boolean isBegunLate(String id) {
        return id.startsWith(BEGUN_LATE);
    }

    /** Returns the server's time when an id was made, if the id tells that. */
    static long timeOf(String id) {
        int space = id.indexOf(' ');
        return space < 0 ? Long.MAX_VALUE : StoredText.number("id of a ledger", id.substring(space + 1));
    }

    /** Returns the ledger's id, or an empty text for want of one, if the ledger may lack partitions. */
    static CompletableFuture<Optional<String>> ifSearchIsDue(Ledger ledger) {
        return ledger.of(StoredKind.LEDGER_ID, "")
                .get("")
                .thenCompose(id -> id.isPresent() && !isBegunLate(id.get())
                        ? CompletableFuture.completedFuture(Optional.<String>empty())
                        : ledger.of(StoredKind.SEARCHES, "")
                                .get(DONE)
                                .thenApply(done -> Optional.of(id.orElse("")).filter(any -> done.isEmpty())));
    }

    static CompletableFuture<Void> markSearched(Ledger ledger) {
        return ledger.of(StoredKind.SEARCHES, "").putIfAbsent(DONE, "-").thenAccept(ignored -> {});
    }
}
