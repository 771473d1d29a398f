package io.leaderboard.internal.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Names;
import io.leaderboard.internal.SharedCall;
import io.leaderboard.internal.StoredText;
import io.leaderboard.internal.spi.Suspensions;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A board's suspended members in the ledger, and one handle's copy of them. */
public final class SuspensionList {
    private static final String VERSION = "version";

    /** A member's record. The time is that of the call, and tells which periods were open. */
    public record Entry(Suspensions.Stage stage, Instant since) {
        public static Entry parse(String text) {
            return StoredText.parse(
                    "record of a suspension",
                    text,
                    found -> {
                        String[] parts = found.split(" ", 2);
                        return new Entry(Suspensions.Stage.valueOf(parts[0]), Instant.parse(parts[1]));
                    },
                    Entry::text);
        }

        public String text() {
            return stage + " " + since;
        }
    }

    private record Loaded(long turn, Suspensions suspensions, Map<String, Entry> entries) {}

    private final Board board;
    private final AtomicLong turns = new AtomicLong();
    private final AtomicReference<Loaded> loaded = new AtomicReference<>(new Loaded(0, Suspensions.NONE, Map.of()));
    private final SharedCall<Boolean> catchingUp = new SharedCall<>();

    SuspensionList(Board board) {
        this.board = board;
    }

    public Suspensions known() {
        return requireNonNull(loaded.get()).suspensions;
    }

    /** Returns the records by member, as last loaded. */
    public Map<String, Entry> entries() {
        return requireNonNull(loaded.get()).entries;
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

    /** Makes the present records a new version, and loads it. Versions follow the clock, so a lost one is not used again. */
    public CompletableFuture<Void> publish() {
        long now = board.backend().time().millis().orElseGet(System::currentTimeMillis);
        return raiseVersion(stored -> Math.max(stored + 1, now)).thenCompose(ignored -> load());
    }

    /** The version is read first, so the records have every change up to it. */
    public CompletableFuture<Void> load() {
        long turn = turns.incrementAndGet();
        return version()
                .thenCompose(version -> records().all().thenAccept(stored -> {
                    Map<String, Entry> entries = new HashMap<>();
                    Map<ByteBuffer, Suspensions.Stage> stages = new HashMap<>();
                    stored.forEach((escaped, text) -> entries.put(Names.unescape(escaped), Entry.parse(text)));
                    entries.forEach((member, entry) -> stages.put(UTF_8.encode(member), entry.stage));
                    loaded.accumulateAndGet(
                            new Loaded(turn, new Suspensions(version, stages), entries),
                            (old, read) -> read.turn > old.turn ? read : old);
                }));
    }

    public CompletableFuture<Void> loadIfChanged() {
        return version().thenCompose(version -> version == known().version() ? Futures.done() : load());
    }

    /** Loads at least the version that a shard asks for. The ledger has a lower one only if it has lost data. */
    CompletableFuture<?> catchUpWith(long wanted) {
        return catchingUp.join(() -> version()
                .thenCompose(
                        stored -> stored < wanted ? raiseVersion(again -> Math.max(again, wanted)) : Futures.done())
                .thenCompose(ignored -> load())
                .thenApply(ignored -> true));
    }

    private CompletableFuture<Void> raiseVersion(LongUnaryOperator next) {
        return Futures.repeat(() -> version()
                .thenCompose(stored -> board.work("suspensions")
                        .replace(
                                VERSION,
                                stored == 0 ? null : Long.toString(stored),
                                Long.toString(next.applyAsLong(stored))))
                .thenApply(done -> !done));
    }

    private CompletableFuture<Long> version() {
        return board.work("suspensions")
                .get(VERSION)
                .thenApply(found -> found.map(text -> StoredText.number("version of the suspensions", text))
                        .orElse(0L));
    }

    private Ledger records() {
        return board.work("suspended");
    }
}
