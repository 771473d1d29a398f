package io.leaderboard.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.StoreException;
import io.leaderboard.internal.catalog.BoardRecord.State;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.JobThreads.Lane;
import io.leaderboard.internal.model.BoardSettings;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.model.Options;
import io.leaderboard.internal.model.Revision;
import io.leaderboard.internal.model.period.SeasonList;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.spi.Owners;
import io.leaderboard.internal.spi.Registry;
import io.leaderboard.internal.spi.ShardAdmin;
import io.leaderboard.internal.spi.ShardId;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Names;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates, confirms and deletes the registry's record of one board name. */
final class Catalog {
    private static final Logger LOG = LoggerFactory.getLogger(Catalog.class);
    private static final String LIST = "boards";

    private final Registry registry;
    private final String board;
    private final BoardLayout layout;
    private final Definition definition;

    private volatile BoardRecord ours;
    private volatile boolean seenDeleted;
    private volatile boolean madeBoard;
    private volatile BiConsumer<BoardRecord, SeasonList> onChange = (record, seasons) -> {};

    private Catalog(BoardLayout layout) {
        this.layout = layout;
        registry = layout.backend().registry();
        board = layout.settings().name();
        definition = layout.settings().definition();
        ours = BoardRecord.live(1, definition);
    }

    /** Registers the board with this revision, or checks its definition against the stored one. Blocks. */
    static Catalog open(BoardLayout layout, Revision revision) {
        Catalog catalog = new Catalog(layout);
        catalog.ours = catalog.ours.with(catalog.definition, revision);
        catalog.ours = catalog.register();
        return catalog;
    }

    /** Returns the catalog of a board that exists or is partly deleted, with its stored definition. Blocks. */
    static Optional<Catalog> find(String name, Options options, Backend backend) {
        Optional<String> found = Futures.await(backend.registry().get(LIST, Names.escape(name)));
        BoardRecord stored = found.map(text -> BoardRecord.parse(name, text)).orElse(null);
        if (stored == null || stored.state() == State.DELETED) {
            return Optional.empty();
        }
        BoardSettings settings = new BoardSettings(name, stored.parseDefinition(name), options);
        Catalog catalog = new Catalog(new BoardLayout(settings, backend));
        catalog.ours = stored.in(State.LIVE);
        catalog.seenDeleted = stored.state() == State.DELETING;
        return Optional.of(catalog);
    }

    static Stream<String> names(Backend backend, State state) {
        return new Ledger(backend.registry(), LIST, "")
                .records()
                .filter(entry -> entry.getValue().startsWith(state + " "))
                .map(entry -> Names.unescape(entry.getKey()));
    }

    /** Returns the names with a prefix, also of the boards that are partly deleted. */
    static Stream<String> namesUnder(Backend backend, String prefix) {
        return new Ledger(backend.registry(), LIST, Names.escape(prefix))
                .records()
                .filter(entry -> !entry.getValue().startsWith(State.DELETED + " "))
                .map(entry -> prefix + Names.unescape(entry.getKey()));
    }

    BoardLayout layout() {
        return layout;
    }

    /** Sets who is told, one at a time, of each new record and of the seasons that were stored by then. */
    void onChange(BiConsumer<BoardRecord, SeasonList> listener) {
        onChange = listener;
    }

    CompletableFuture<Boolean> revise(BoardState from, Definition settings, Revision revision) {
        BoardRecord known = ours;
        BoardRecord next = known.with(settings, revision);
        return replace(known.with(from.definition(), from.revision()), next)
                .thenCompose(after -> confirm().thenApply(ignored -> after.equals(Optional.of(next))));
    }

    /** Returns the current record. It changes with the settings, and if the store loses it and another instance stores a new one. */
    BoardRecord record() {
        return ours;
    }

    /** Returns whether this handle found no board of the name, so that none of its records can have been lost. */
    boolean madeBoard() {
        return madeBoard;
    }

    boolean isKnownDeleted() {
        return seenDeleted;
    }

    /** Returns the live record, after creating it or finishing a deletion that was cut short. */
    private BoardRecord register() {
        while (true) {
            BoardRecord stored = Futures.await(read()).orElse(null);
            if (stored == null) {
                createFirst();
            } else if (stored.state() == State.LIVE) {
                checkAccepted(stored);
                // This write changes nothing. But if the store confirms its writes, it now confirms this record
                // too, whichever instance wrote it.
                Futures.await(replace(stored, stored));
                return stored;
            } else if (stored.state() == State.DELETING) {
                finishDeleting(stored);
            } else {
                BoardRecord next = newRecord(stored.generation() + 1);
                madeBoard = true;
                // The mark tells this board from the deleted one; see NameReuse.
                Futures.await(layout.ledgerOf(next).of(StoredKind.NAME_MARK, "").putIfAbsent("", Names.randomToken()));
                Futures.awaitWrite(replace(stored, next));
            }
        }
    }

    private BoardRecord newRecord(long generation) {
        return new BoardRecord(State.LIVE, generation, ours.definition());
    }

    /** If only the registry was lost, the board's first shard is still there and shows the generation. */
    private void createFirst() {
        ShardId shard = new ShardId(Names.escape(board), 0, definition.shards(), 0);
        Optional<String> owner = Futures.await(layout.backend().admin().owner(shard));
        BoardRecord first = newRecord(owner.map(BoardRecord::generationOf).orElse(1L));
        madeBoard = owner.isEmpty();
        if (owner.isEmpty() || owner.get().equals(first.owner())) {
            Futures.awaitWrite(replace(null, first));
        } else if (Futures.await(read()).isEmpty()) {
            throw ShardLife.foreign(board, 0);
        }
    }

    /** Fails if the board has been deleted. Returns false if its record is lost; a deletion would leave a record. */
    CompletableFuture<Boolean> confirm() {
        return readAndAdopt().thenApply(Catalog::isLive);
    }

    /** Works like {@link #confirm}, but writes a lost record back. Returns whether the record was lost. */
    CompletableFuture<Boolean> restore() {
        return readAndAdopt().thenCompose(found -> {
            if (isLive(found)) {
                return completedFuture(false);
            }
            LOG.warn("The store has lost the definition of board '{}', and probably its data; storing it again", board);
            BoardRecord earlier = found.orElse(null);
            return (earlier != null && earlier.state() == State.DELETING
                            ? layout.jobThreads().handOff(Lane.OLD_DELETIONS, board, () -> finishDeleting(earlier))
                            : checkNotRevised().thenCompose(ignored -> replace(earlier, ours)))
                    .thenCompose(ignored -> restore())
                    .thenApply(ignored -> true);
        });
    }

    /**
     * Deletes the board. If this handle already knows of a deletion, it only finishes that one, because a live record
     * would then belong to a newer board. Blocks.
     */
    void delete() {
        Optional<BoardRecord> found;
        do {
            try {
                Futures.awaitWrite(restore());
                BoardRecord live = ours;
                found = Futures.awaitWrite(replace(live, live.in(State.DELETING)));
            } catch (BoardDeletedException begun) {
                found = Futures.awaitWrite(read());
            }
        } while (!seenDeleted && found.filter(this::showsDeletion).isEmpty());
        seenDeleted = true;
        found.filter(stored -> stored.state() == State.DELETING && stored.generation() == ours.generation())
                .ifPresent(this::finishDeleting);
    }

    private void finishDeleting(BoardRecord deleting) {
        layout.erase(deleting);
        Futures.awaitWrite(replace(deleting, deleting.in(State.DELETED)));
    }

    /** Reads the record, and follows it if it is another live one. Fails if the board is deleted or defined differently. */
    private CompletableFuture<Optional<BoardRecord>> readAndAdopt() {
        BoardRecord known = ours;
        return read().thenCompose(found -> {
            // The handle remembers the deletion, so that it cannot bring the board back after the server loses its
            // data.
            if (seenDeleted || found.filter(this::showsDeletion).isPresent()) {
                seenDeleted = true;
                throw new BoardDeletedException(board);
            }
            if (!isLive(found) || found.get().equals(ours)) {
                return completedFuture(found);
            }
            BoardRecord stored = found.get();
            checkAccepted(stored);
            return hasLostChange(stored, known)
                    .thenCompose(lost -> lost
                            ? replace(stored, known).thenCompose(ignored -> readAndAdopt())
                            : StoredSeasons.read(layout.ledgerOf(stored)).thenApply(seasons -> {
                                adopt(stored, known, seasons);
                                return found;
                            }));
        });
    }

    /** An answer that was slow must not take the handle back behind a later one. */
    private synchronized void adopt(BoardRecord stored, BoardRecord knownBefore, SeasonList seasons) {
        if (ours.equals(knownBefore)
                || stored.revision().number() > ours.revision().number()) {
            if (stored.revision().number() < ours.revision().number()) {
                LOG.error(
                        "The store has lost a change of board '{}', which is back at {}; run the change again",
                        board,
                        stored.settings());
            }
            onChange.accept(stored, seasons);
            ours = stored;
        }
    }

    /** Returns whether the store has gone back to an earlier record, as in a failover, while the shards have not. */
    private CompletableFuture<Boolean> hasLostChange(BoardRecord stored, BoardRecord known) {
        int revision = stored.revision().number();
        return revision < known.revision().number()
                ? revisionOfShards(known).thenApply(found -> found > revision)
                : completedFuture(false);
    }

    /** A handle that has missed a change must not store the earlier settings again. */
    private CompletableFuture<Void> checkNotRevised() {
        BoardRecord known = ours;
        return revisionOfShards(known).thenAccept(found -> {
            if (found > known.revision().number()) {
                throw new StoreException(
                        StoreException.Reason.DAMAGED,
                        "the store has lost the definition of board '" + board
                                + "' since its settings were changed. An instance that knows the new ones stores it again in its next housekeeping");
            }
        });
    }

    private CompletableFuture<Integer> revisionOfShards(BoardRecord record) {
        Revision revision = record.revision();
        ShardId first =
                new ShardId(Names.escape(board), 0, revision.layouts().get(revision.layout()), revision.layout());
        ShardAdmin admin = layout.backend().admin();
        return admin.owner(first)
                .thenApply(owner -> owner.isPresent() && Owners.isSameBoard(owner.get(), record.owner())
                        ? Owners.revision(owner.get())
                        : 0);
    }

    private void checkAccepted(BoardRecord stored) {
        if (!stored.hasOrHad(definition.text()) && !ours.hasOrHad(stored.settings())) {
            definition.checkAgainst(board, stored.settings());
        }
    }

    private static boolean isLive(Optional<BoardRecord> found) {
        return found.filter(stored -> stored.state() == State.LIVE).isPresent();
    }

    /**
     * Only a deletion raises the generation. A lower generation comes from an older dump, or from a count that started
     * again after a loss.
     */
    private boolean showsDeletion(BoardRecord stored) {
        return stored.generation() > ours.generation()
                || (stored.generation() == ours.generation() && stored.state() != State.LIVE);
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
