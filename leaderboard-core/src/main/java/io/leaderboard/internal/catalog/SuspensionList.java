package io.leaderboard.internal.catalog;

import io.leaderboard.internal.spi.Exclusions;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.StoredText;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A board's suspended members in the ledger. */
public record SuspensionList(Registration board) {
    /** A member's record. The time is that of the call, and tells which periods were open. */
    public record Entry(Exclusions.Stage stage, Instant since) {
        public static Entry parse(String text) {
            return StoredText.parse(
                    "record of a suspension",
                    text,
                    found -> {
                        String[] parts = found.split(" ", 2);
                        return new Entry(Exclusions.Stage.valueOf(parts[0]), Instant.parse(parts[1]));
                    },
                    Entry::text);
        }

        public String text() {
            return stage + " " + since;
        }
    }

    /** Returns the records by member. */
    public CompletableFuture<Map<String, Entry>> all() {
        return records()
                .all()
                .thenApply(stored -> stored.entrySet().stream()
                        .collect(Collectors.toMap(
                                record -> Names.unescape(record.getKey()), record -> Entry.parse(record.getValue()))));
    }

    public CompletableFuture<Optional<Entry>> find(String member) {
        return records().get(Names.escape(member)).thenApply(found -> found.map(Entry::parse));
    }

    /** Changes a member's record, where null stands for none. Returns false if it was not the expected one. */
    public CompletableFuture<Boolean> replace(String member, @Nullable Entry expected, @Nullable Entry next) {
        return records()
                .replace(
                        Names.escape(member),
                        expected == null ? null : expected.text(),
                        next == null ? null : next.text());
    }

    private Ledger records() {
        return board.records(StoredKind.SUSPENSIONS);
    }
}
