package io.leaderboard.internal.catalog;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.BoardSettings;
import io.leaderboard.internal.model.Options;
import io.leaderboard.internal.model.Revision;
import io.leaderboard.internal.spi.Backend;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Opens and lists the boards of a store. */
public final class StoredBoards {
    private StoredBoards() {}

    /** Registers the board or checks it against the stored one, opens its shards and records its handlers. Blocks. */
    public static Board open(BoardSettings settings, Backend backend) {
        Revision first = Revision.first(settings.definition().shards());
        Catalog catalog = Catalog.open(new BoardLayout(settings, backend), first);
        Board board = Board.of(catalog, true);
        KnownRecords known = board.known();
        board.registration().seasons().add(settings.definition());
        Futures.await(ShardSet.root(board).openings().openIntact());
        if (Futures.await(known.ledgerMark().store(catalog.madeBoard()))) {
            board.lossAlarm().madeBoard();
        }
        Futures.awaitAll(
                known.declarations().declareOwn(),
                known.nameReuse().restore(),
                known.paidPeriods().restore(),
                known.losses().load(),
                backend.shards().memory().verify(ShardSet.root(board).shards().list()));
        return board;
    }

    /** Opens a board with its stored settings, and writes nothing. Blocks. */
    public static Optional<Board> openStored(String name, Options options, Backend backend) {
        Optional<Board> found = Catalog.find(name, options, backend).map(catalog -> Board.of(catalog, false));
        found.ifPresent(board -> Futures.awaitAll(
                board.registration().seasons().reload(),
                board.declarations().read(),
                board.losses().load()));
        return found;
    }

    /** Opens a board as {@link #openStored} does, after registering it with a revision if it is missing. Blocks. */
    public static Board openOrRegister(BoardSettings settings, Revision revision, Backend backend) {
        Supplier<Optional<Board>> stored = () -> openStored(settings.name(), settings.options(), backend);
        return stored.get()
                .filter(board -> !board.registration().isKnownDeleted())
                .or(() -> {
                    Catalog.open(new BoardLayout(settings, backend), revision);
                    return stored.get();
                })
                .orElseThrow(() -> new BoardDeletedException(settings.name()));
    }

    /** Returns the names of the store's boards. The stream blocks while it reads each page. */
    public static Stream<String> names(Backend backend) {
        return Catalog.names(backend, BoardRecord.State.LIVE);
    }

    /** Returns the names of the boards whose deletion is running or was cut short. */
    public static Stream<String> namesBeingDeleted(Backend backend) {
        return Catalog.names(backend, BoardRecord.State.DELETING);
    }

    /** Returns the names with a prefix, also of the boards that are partly deleted. The stream blocks while it reads each page. */
    public static Stream<String> namesUnder(Backend backend, String prefix) {
        return Catalog.namesUnder(backend, prefix);
    }
}
