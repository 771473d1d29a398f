package io.leaderboard.internal.maintenance.copy;

import io.leaderboard.Progress;
import io.leaderboard.internal.calls.Tally;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.HandlerRecords;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.StoredBoards;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.BoardSettings;
import io.leaderboard.internal.model.Options;
import io.leaderboard.internal.roster.TeamBoards;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.spi.TableRow;
import io.leaderboard.internal.value.TeamNames;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A backup that has been read and checked: the exports of a board, of its tiers if it is a league's, and of its teams. */
public final class Backup implements AutoCloseable {
    /** A table of a section, or with a member only that row of it. Sections are counted through the whole file. */
    private record Withdrawn(long section, String table, ByteBuffer member) {}

    private static final ByteBuffer WHOLE_TABLE = ByteBuffer.allocate(0);

    private final BackupFile file;
    private final List<Header> headers = new ArrayList<>();
    // For each, the number of the last item that withdraws it.
    private final Map<Withdrawn, Long> withdrawn = new HashMap<>();

    private Backup(BackupFile file) {
        this.file = file;
    }

    /** Blocks. */
    public static Progress write(Board board, OutputStream to, Consumer<Progress> progress) throws IOException {
        TeamNames.refuseTransferOf(board.name());
        Futures.await(board.known().confirmAlive());
        Futures.await(board.registration().seasons().reload());
        Futures.await(board.declarations().read());
        List<Board> boards = new ArrayList<>(List.of(board));
        new LeagueTransfer(board).tiers().ifPresent(boards::add);
        boards.addAll(TeamBoards.of(board));
        long total = boards.stream()
                .flatMap(ShardSet::all)
                .mapToLong(each -> new CopySide(each).storedMembers())
                .sum();
        Tally[] tally = {new Tally(0, total, 0)};
        Consumer<Item> count = item -> {
            if (item instanceof Item.Rows rows) {
                long done = tally[0].done() + rows.rows().size();
                tally[0] = new Tally(done, Math.max(done, total), 0);
                progress.accept(tally[0]);
            }
        };
        BackupFile.write(to, sink -> {
            for (Board each : boards) {
                Header header = Header.of(each);
                sink.accept(header);
                new Export(ShardSet.root(each), true, Export.Purpose.BACKUP, sink.andThen(count)).run(header);
            }
        });
        return tally[0];
    }

    /** Reads a stream to its end. The result must be closed. */
    public static Backup read(InputStream from) throws IOException {
        Backup backup = new Backup(BackupFile.read(from));
        try {
            backup.index();
            return backup;
        } catch (RuntimeException e) {
            backup.close();
            throw e;
        }
    }

    public Header header() {
        return headers.get(0);
    }

    /** Registers a board with the backup's settings, unless the store has one of that name. Blocks. */
    public Board createIfMissing(String name, Backend backend) {
        Restoring.checkName(headers, name);
        return StoredBoards.openOrRegister(
                new BoardSettings(name, header().definition(), Options.plain(Clock.systemUTC())),
                header().revision(),
                backend);
    }

    /**
     * Deletes a board without settling it, since its standings are not whole, and registers an empty one for the restore. What was
     * paid between the backup and the loss is not paid again. Blocks.
     */
    public void replace(Board old, Runnable deletion) {
        Restoring.checkName(headers, old.name());
        header().checkRestoreInto(old.definition());
        Map<String, Map<String, String>> excluded = new HashMap<>();
        for (Board board :
                Stream.concat(Stream.of(old), TeamBoards.of(old).stream()).toList()) {
            board.losses().addSince(header().began());
            excluded.put(board.name(), Futures.await(excludedPeriods(board).all()));
            board.declarations().handlers().forEach(new HandlerRecords(board)::forgetHandler);
        }
        deletion.run();
        Board empty = createIfMissing(old.name(), old.backend());
        Stream<Board> teams = headers.stream()
                .skip(1)
                .filter(other -> TeamNames.isBoard(other.board()))
                .map(other -> TeamsTransfer.boardLike(other, empty));
        Stream.concat(Stream.of(empty), teams)
                .forEach(board -> excluded.getOrDefault(board.name(), Map.of())
                        .forEach((key, time) ->
                                Futures.awaitWrite(excludedPeriods(board).putIfAbsent(key, time))));
    }

    private static Ledger excludedPeriods(Board board) {
        return board.records(StoredKind.PAID_PERIODS).under("excluded/");
    }

    /** Blocks. */
    public Progress restoreInto(Board board, Consumer<Progress> progress) {
        return new Restoring(this, progress).run(board);
    }

    List<Header> headers() {
        return headers;
    }

    /** Hands over the items of one board, without what later items withdraw. */
    void forEach(Header board, Consumer<Item> action) {
        long[] number = {0};
        long[] section = {0};
        boolean[] isOfBoard = {false};
        file.forEach(item -> {
            number[0]++;
            section[0] += item instanceof Item.Section ? 1 : 0;
            if (item instanceof Header header) {
                isOfBoard[0] = header.id().equals(board.id());
            } else if (isOfBoard[0]) {
                remaining(item, section[0], number[0]).forEach(action);
            }
        });
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void index() {
        long[] number = {0};
        long[] section = {0};
        file.forEach(item -> {
            number[0]++;
            section[0] += item instanceof Item.Section ? 1 : 0;
            if (item instanceof Header header) {
                headers.add(header);
            } else if (item instanceof Item.Again again) {
                (again.members().isEmpty()
                                ? Stream.of(WHOLE_TABLE)
                                : again.members().stream().map(ByteBuffer::wrap))
                        .forEach(member -> withdrawn.put(new Withdrawn(section[0], again.table(), member), number[0]));
            }
        });
    }

    private Stream<Item> remaining(Item item, long section, long number) {
        if (item instanceof Item.Rows rows && !withdrawn.isEmpty()) {
            List<TableRow> kept = new ArrayList<>(rows.rows());
            kept.removeIf(row -> isWithdrawn(section, rows.table(), ByteBuffer.wrap(row.member()), number));
            return isWithdrawn(section, rows.table(), WHOLE_TABLE, number)
                    ? Stream.empty()
                    : Stream.of(new Item.Rows(rows.table(), rows.isFinal(), kept));
        }
        return item instanceof Item.Numbers numbers && isWithdrawn(section, numbers.table(), WHOLE_TABLE, number)
                ? Stream.empty()
                : Stream.of(item);
    }

    private boolean isWithdrawn(long section, String table, ByteBuffer member, long number) {
        return withdrawn.getOrDefault(new Withdrawn(section, table, member), 0L) > number;
    }
}
