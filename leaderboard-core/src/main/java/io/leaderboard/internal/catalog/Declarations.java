package io.leaderboard.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Names;
import io.leaderboard.internal.StoredText;
import io.leaderboard.internal.model.MaintenanceSettings;
import io.leaderboard.internal.model.period.SeasonList;
import io.leaderboard.internal.model.period.View;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a board's handles have told the store: their handlers, their use of archives, and their seasons. A handle
 * remembers every declaration that it has seen, and writes it back if the store loses it.
 *
 * <p>A declaration that is forgotten on purpose leaves a record with its number. The number counts how often the
 * declaration was forgotten before, so a record from an older dump cannot cancel a later declaration.
 */
public final class Declarations {
    private static final Logger LOG = LoggerFactory.getLogger(Declarations.class);
    private static final String HANDLER = "handler:";
    private static final String ARCHIVED = "archived";
    private static final String FIRST = "-";

    private final Board board;
    // Maps the key of each declaration to its number.
    private final Map<String, Long> known = new ConcurrentHashMap<>();
    private final Set<String> onceLost = ConcurrentHashMap.newKeySet();
    private volatile Instant declaredAt = Instant.MAX;

    Declarations(Board board) {
        this.board = board;
    }

    /** Returns the escaped names of all handlers, as of the last {@link Board#restoreRecords}. */
    public Set<String> handlers() {
        return known.keySet().stream()
                .filter(key -> key.startsWith(HANDLER))
                .map(key -> key.substring(HANDLER.length()))
                .collect(Collectors.toSet());
    }

    /** Returns the handlers' records in the store, whose keys are the escaped names. */
    public Ledger storedHandlers() {
        return board.ledger().under(HANDLER);
    }

    /** Returns whether any handle archives, as of the last {@link Board#restoreRecords}. */
    public boolean areArchivesInUse() {
        return known.containsKey(ARCHIVED) || !board.maintenance().tiers().isEmpty();
    }

    /** Returns the time when this handle was built, but only if the store has lost this handler's record since. */
    public Optional<Instant> owedSince(String escapedHandler) {
        String key = HANDLER + escapedHandler;
        return onceLost.contains(key) && known.containsKey(key) ? Optional.of(declaredAt) : Optional.empty();
    }

    /** Learns what is stored, without writing anything back. */
    public CompletableFuture<Void> read() {
        return stored().thenAccept(known::putAll);
    }

    public CompletableFuture<?> forgetHandler(String escaped) {
        return forget(HANDLER + escaped);
    }

    public CompletableFuture<?> forgetArchives() {
        return forget(ARCHIVED);
    }

    CompletableFuture<Void> declareOwn() {
        MaintenanceSettings maintenance = board.maintenance();
        List<String> own = Stream.concat(
                        maintenance.handlers().keySet().stream().map(name -> HANDLER + Names.escape(name)),
                        maintenance.tiers().isEmpty() ? Stream.empty() : Stream.of(ARCHIVED))
                .toList();

        declaredAt = board.clockCheck().reached();
        return Futures.forAll(own, this::declare)
                .thenCompose(ignored -> stored())
                .thenAccept(known::putAll);
    }

    private CompletableFuture<?> declare(String key) {
        return forgotten().get(key).thenCompose(last -> {
            long number = last.map(text -> number(text) + 1).orElse(0L);
            return board.ledger().swap(key, null, text(number));
        });
    }

    /** Notes that the store lost every declaration, even if another handle has already written them back. */
    void allWereLost() {
        onceLost.addAll(known.keySet());
    }

    CompletableFuture<Void> restore() {
        return stored().thenCompose(this::restoreMissing)
                .thenCompose(ignored -> Futures.forAll(board.views(), this::restoreSeasons));
    }

    private CompletableFuture<Void> restoreMissing(Map<String, Long> stored) {
        known.putAll(stored);
        List<Map.Entry<String, Long>> missing = known.entrySet().stream()
                .filter(entry -> !stored.containsKey(entry.getKey()))
                .toList();
        return Futures.forAll(missing, entry -> restoreUnlessForgotten(entry.getKey(), entry.getValue()));
    }

    private CompletableFuture<Void> restoreSeasons(View view) {
        return view.schedule() instanceof SeasonList seasons
                ? StoredSeasons.merge(board, seasons, Instant.MIN).thenAccept(view::learn)
                : Futures.done();
    }

    private CompletableFuture<?> restoreUnlessForgotten(String key, long number) {
        return forgotten().get(key).thenCompose(forgotten -> {
            if (forgotten.filter(text -> number(text) >= number).isPresent()) {
                known.remove(key);
                onceLost.remove(key);
                return completedFuture(forgotten);
            }
            LOG.warn("The store has lost the record '{}' of board '{}'; storing it again", key, board.name());
            onceLost.add(key);
            return board.ledger().swap(key, null, text(number));
        });
    }

    private CompletableFuture<Map<String, Long>> stored() {
        return storedHandlers().all().thenCombine(board.ledger().get(ARCHIVED), (handlers, archived) -> {
            Map<String, Long> stored = new HashMap<>();
            handlers.forEach((name, text) -> stored.put(HANDLER + name, number(text)));
            archived.ifPresent(text -> stored.put(ARCHIVED, number(text)));
            return stored;
        });
    }

    private CompletableFuture<?> forget(String key) {
        return board.restore()
                .thenCompose(ignored -> board.ledger().get(key))
                .thenCompose(stored -> {
                    long number = stored.map(Declarations::number).orElseGet(() -> known.getOrDefault(key, 0L));
                    return Futures.repeat(() -> recordForgetting(key, number))
                            .thenCompose(ignored -> board.ledger().swap(key, text(number), null));
                })
                .thenRun(() -> {
                    known.remove(key);
                    onceLost.remove(key);
                });
    }

    /** Returns whether the caller must try again. */
    private CompletableFuture<Boolean> recordForgetting(String key, long number) {
        return forgotten()
                .get(key)
                .thenCompose(last -> last.filter(text -> number(text) >= number).isPresent()
                        ? completedFuture(false)
                        : forgotten()
                                .replace(key, last.orElse(null), text(number))
                                .thenApply(recorded -> !recorded));
    }

    /** A full server still accepts these records, because forgetting lets housekeeping free memory. */
    private Ledger forgotten() {
        return board.root().ledger().under("forgotten:");
    }

    private static long number(String text) {
        return text.equals(FIRST) ? 0 : StoredText.number("record of a handler or of archives", text);
    }

    private static String text(long number) {
        return number == 0 ? FIRST : Long.toString(number);
    }
}
