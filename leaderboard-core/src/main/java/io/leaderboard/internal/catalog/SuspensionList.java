package io.leaderboard.internal.catalog;

import io.leaderboard.internal.spi.Exclusions;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.StoredText;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A board's suspended members in the ledger. */
public record SuspensionList(Registration board) {
    /** A member's record. The time is that of the call, and tells which periods were open. */
    public record Entry(Exclusions.Stage stage, Instant since) {
        public static Entry parse(String text) {
            Function<String[], Entry> read =
                    parts -> new Entry(Exclusions.Stage.valueOf(parts[0]), Instant.parse(parts[1]));
            return StoredText.words("record of a suspension", text, 2, read, Entry::text);
        }

        public boolean isSuspending() {
            return stage == Exclusions.Stage.SUSPENDING || stage == Exclusions.Stage.SUSPENDED;
        }

        public String text() {
            return stage + " " + since;
        }
    }

    /** Returns the records by member. */
    public CompletableFuture<Map<String, Entry>> all() {
        return records().all(Names::unescape, Entry::parse);
    }

    public CompletableFuture<Optional<Entry>> find(String member) {
        return records().get(Names.escape(member)).thenApply(found -> found.map(Entry::parse));
    }

    /** Changes a member's record, where null stands for none. Returns false if it was not the expected one. */
    public CompletableFuture<Boolean> replace(String member, @Nullable Entry expected, @Nullable Entry next) {
        String old = expected == null ? null : expected.text();
        return records().replace(Names.escape(member), old, next == null ? null : next.text());
    }

    private Ledger records() {
        return board.records(StoredKind.SUSPENSIONS);
    }
}
