package io.leaderboard.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.MaintenanceSettings;
import io.leaderboard.internal.model.period.SeasonList;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Names;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
    static final String HANDLER = StoredKind.HANDLERS.ledgerPlace().name();
    private static final String ARCHIVED =
            StoredKind.USE_OF_ARCHIVES.ledgerPlace().name();

    private static final String TIER = StoredKind.FURTHER_TIERS.ledgerPlace().name();

    private final Registration board;
    private final Map<String, Declaration> known = new ConcurrentHashMap<>();
    private final Set<String> onceLost = ConcurrentHashMap.newKeySet();
    private volatile Instant declaredAt = Instant.MAX;

    Declarations(Registration board) {
        this.board = board;
    }

    /** Returns the escaped names of all handlers, as of the last {@link KnownRecords#restoreRecords}. */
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

    /** Returns whether any handle archives, as of the last {@link KnownRecords#restoreRecords}. */
    public boolean areArchivesInUse() {
        return known.containsKey(ARCHIVED) || !board.maintenance().tiers().isEmpty();
    }

    /** Returns whether another handle has more tiers than this one, as of the last {@link KnownRecords#restoreRecords}. */
    public boolean lacksTiers() {
        return !lackedTiers().isEmpty();
    }

    private List<String> lackedTiers() {
        List<String> own = ownTiers();
        return known.keySet().stream()
                .filter(key -> (key.equals(ARCHIVED) || key.startsWith(TIER)) && !own.contains(key))
                .toList();
    }

    /** An archive has no name, and its retention may change. So a tier is declared by its number. */
    private List<String> ownTiers() {
        return IntStream.rangeClosed(1, board.maintenance().tiers().all().size())
                .mapToObj(number -> number == 1 ? ARCHIVED : TIER + number)
                .toList();
    }

    /** Returns whether closed periods lead to steps that cannot be undone. */
    public boolean hasHandlersOrArchives() {
        return !known.isEmpty() || areArchivesInUse();
    }

    /** Returns when a handler was first registered. It is given the periods that end later. */
    public Instant since(String escapedHandler) {
        Declaration declaration = known.get(HANDLER + escapedHandler);
        return Instant.ofEpochMilli(declaration == null ? Declaration.ALWAYS : declaration.sinceMillis());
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

    /** Returns the keys of the tiers that this handle lacks, or of all if it lacks none. */
    List<String> tiersToForget() {
        return lacksTiers() ? lackedTiers() : ownTiers();
    }

    CompletableFuture<Void> declareOwn() {
        MaintenanceSettings maintenance = board.maintenance();
        List<String> own = Stream.concat(
                        maintenance.handlers().keySet().stream().map(name -> HANDLER + Names.escape(name)),
                        ownTiers().stream())
                .toList();

        declaredAt = board.clockCheck().reached();
        return Futures.forAll(own, this::declare).thenCompose(ignored -> read());
    }

    private CompletableFuture<?> declare(String key) {
        return forgotten().get(key).thenCompose(last -> {
            long number = last.map(text -> number(text) + 1).orElse(0L);
            long since = key.startsWith(HANDLER) ? declaredAt.toEpochMilli() : Declaration.ALWAYS;
            return board.ledger().swap(key, null, new Declaration(number, since).text());
        });
    }

    /** Notes that the store lost every declaration, even if another handle has already written them back. */
    void allWereLost() {
        onceLost.addAll(known.keySet());
    }

    CompletableFuture<Void> restore() {
        return stored().thenCompose(this::restoreMissing)
                .thenCompose(ignored -> Futures.forAll(board.state().views(), this::restoreSeasons));
    }

    private CompletableFuture<Void> restoreMissing(Map<String, Declaration> stored) {
        stored.forEach((key, found) -> known.merge(key, found, (own, other) -> own.precedes(other) ? own : other));
        return Futures.forAll(Map.copyOf(known).entrySet(), own -> {
            Declaration found = stored.get(own.getKey());
            if (found == null) {
                return restoreUnlessForgotten(own.getKey(), own.getValue());
            }
            return own.getValue().precedes(found)
                    ? board.ledger()
                            .swap(own.getKey(), found.text(), own.getValue().text())
                    : Futures.done();
        });
    }

    private CompletableFuture<Void> restoreSeasons(View view) {
        return view.schedule() instanceof SeasonList seasons
                ? board.seasons().merge(seasons, Instant.MIN).thenAccept(view::learn)
                : Futures.done();
    }

    private CompletableFuture<?> restoreUnlessForgotten(String key, Declaration declaration) {
        return forgotten().get(key).thenCompose(forgotten -> {
            if (forgotten.filter(text -> number(text) >= declaration.number()).isPresent()) {
                known.remove(key);
                onceLost.remove(key);
                return completedFuture(forgotten);
            }
            LOG.warn("The store has lost the record '{}' of board '{}'; storing it again", key, board.name());
            onceLost.add(key);
            return board.ledger().swap(key, null, declaration.text());
        });
    }

    private CompletableFuture<Map<String, Declaration>> stored() {
        return storedHandlers()
                .all()
                .thenCombine(board.ledger().get(ARCHIVED), (handlers, archived) -> {
                    Map<String, Declaration> stored = new HashMap<>();
                    handlers.forEach((name, text) -> stored.put(HANDLER + name, Declaration.parse(text)));
                    archived.ifPresent(text -> stored.put(ARCHIVED, Declaration.parse(text)));
                    return stored;
                })
                .thenCompose(stored -> !stored.containsKey(ARCHIVED)
                        ? completedFuture(stored)
                        : board.ledger().under(TIER).all().thenApply(tiers -> {
                            tiers.forEach((number, text) -> stored.put(TIER + number, Declaration.parse(text)));
                            return stored;
                        }));
    }

    /** Blocks. */
    void forget(String key) {
        Optional<String> stored = Futures.awaitWrite(board.ledger().get(key));
        Declaration last = stored.map(Declaration::parse).orElse(known.get(key));
        long number = last == null ? 0 : last.number();
        String record = new Declaration(number, Declaration.ALWAYS).text();
        Futures.awaitWrite(forgotten().putIf(key, record, old -> old.isEmpty() || number(old.get()) < number));
        Futures.awaitWrite(board.ledger().swap(key, stored.orElse(null), null));
        known.remove(key);
        onceLost.remove(key);
    }

    /** A full server still accepts these records, because forgetting lets housekeeping free memory. */
    private Ledger forgotten() {
        return board.records(StoredKind.FORGOTTEN);
    }

    private static long number(String text) {
        return Declaration.parse(text).number();
    }
}
