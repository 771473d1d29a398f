package io.leaderboard.internal.maintenance.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.LeaderboardException;
import io.leaderboard.Progress;
import io.leaderboard.internal.calls.Tally;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Feeds;
import io.leaderboard.internal.catalog.HeldLease;
import io.leaderboard.internal.catalog.JobRunner;
import io.leaderboard.internal.catalog.KnownRecords;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.maintenance.CopyHold;
import io.leaderboard.internal.spi.Place;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.TeamNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Restores a backup. The board is held from before the first write until after the last, and a second run goes on where the first ended. */
final class Restoring {
    static final String DONE = "DONE";

    private static final String BEGUN = "BEGUN";
    private static final String HOLDER = "@backup";
    private static final String MARKS = "backup-";

    /** One board of the backup with its target. */
    private record Pair(Header header, Board target) {
        Ledger sources() {
            return target.records(StoredKind.SOURCES);
        }
    }

    private final Backup backup;
    private final Consumer<Progress> progress;
    private Tally tally = new Tally(0, 0, 0);

    Restoring(Backup backup, Consumer<Progress> progress) {
        this.backup = backup;
        this.progress = progress;
    }

    /** Returns whether a mark is one that a restore has left. */
    static boolean isOwnSource(byte[] source) {
        return new String(source, UTF_8).startsWith(MARKS) && !new String(source, UTF_8).contains(":");
    }

    static void checkName(List<Header> headers, String name) {
        TeamNames.refuseTransferOf(name);
        if (headers.stream().skip(1).anyMatch(other -> !TeamNames.isBoard(other.board()))
                && !LeagueTransfer.isLeague(name)) {
            throw new IllegalArgumentException(
                    "the backup is of a league, so it needs a board whose name begins with 'league:', but got '" + name
                            + "'");
        }
    }

    Progress run(Board board) {
        List<Header> headers = backup.headers();
        checkName(headers, board.name());
        ShardSet root = ShardSet.root(board);
        Futures.await(board.known().restoreRecords().thenCompose(ignored -> root.loadLosses()));
        new JobRunner(root, Feeds.TRANSFER_LEASE).run(lease -> {
            List<Pair> pairs = new ArrayList<>(List.of(new Pair(headers.get(0), board)));
            headers.stream()
                    .skip(1)
                    .forEach(other -> pairs.add(new Pair(
                            other,
                            TeamNames.isBoard(other.board())
                                    ? TeamsTransfer.boardLike(other, board)
                                    : new LeagueTransfer(board).tiersLike(other))));
            List<Pair> due = pairs.stream().filter(this::check).toList();
            due.forEach(this::begin);
            due.forEach(pair -> load(pair, lease));
            due.forEach(this::end);
            pairs.forEach(pair -> new CopyHold(ShardSet.root(pair.target)).release(HOLDER));
        });
        return tally;
    }

    /** Returns false if the backup has been restored there already. */
    private boolean check(Pair pair) {
        Map<String, String> sources = Futures.await(pair.sources().all());
        String state = sources.get(pair.header.id());
        RestoreCheck check = new RestoreCheck(pair.header, pair.target, state != null);
        backup.forEach(pair.header, check);
        long members = check.finish();
        tally = new Tally(tally.done(), tally.total() + members, tally.skipped());
        if (DONE.equals(state)) {
            tally = tally.plus(members, members);
        }
        return !DONE.equals(state);
    }

    private void begin(Pair pair) {
        Board board = pair.target;
        Futures.awaitWrite(ShardSet.root(board).openings().reopenLost());
        new CopyHold(ShardSet.root(board)).take(HOLDER);
        board.losses().addSince(pair.header.began());
        if (Futures.await(pair.sources().get(pair.header.id())).isEmpty()) {
            new LeagueTransfer(board).unseatAll();
            TeamsTransfer.clearOpenPeriods(board);
        }
        // Only a board without scores can have other sources here.
        Futures.awaitWrite(pair.sources().removeIf(id -> !id.equals(pair.header.id())));
        Futures.awaitWrite(pair.sources().putIfAbsent(pair.header.id(), BEGUN));
    }

    private void load(Pair pair, HeldLease lease) {
        Board board = pair.target;
        Load load =
                new Load(pair.header, ShardSet.root(board), HOLDER, MARKS + pair.header.id(), (members, skipped) -> {
                    tally = tally.plus(members, skipped);
                    progress.accept(tally);
                });
        loadRepeatGuards(pair);
        boolean[] hasMark = {false};
        boolean[] isOfRoot = {false};
        // A partition that was deleted during the backup has nothing but its name, and must not come back.
        List<Item> unbegun = new ArrayList<>();
        backup.forEach(pair.header, item -> {
            lease.check();
            isOfRoot[0] =
                    item instanceof Item.Section section ? section.partition().isEmpty() : isOfRoot[0];
            hasMark[0] |= isOfRoot[0] && item instanceof Item.Entry entry && entry.kind() == StoredKind.NAME_MARK;
            if (item instanceof Item.Section next && !isOfRoot[0]) {
                unbegun.clear();
                unbegun.add(next);
            } else if (!isRepeatGuard(item)) {
                if (fillsShardSet(item)) {
                    unbegun.forEach(load);
                    unbegun.clear();
                }
                load.accept(item);
            }
        });
        load.finish();
        if (!hasMark[0] && pair.header.board().equals(board.name())) {
            board.known().nameReuse().restoreMark(Optional.empty());
        }
    }

    /** Marks and event ids go in ahead of all rows, so that an event which is sent again meanwhile does not count twice. */
    private void loadRepeatGuards(Pair pair) {
        Board board = pair.target;
        ShardSet[] section = {ShardSet.root(board)};
        boolean[] isOpen = {true};
        backup.forEach(pair.header, item -> {
            if (item instanceof Item.Section next && !next.partition().isEmpty()) {
                section[0] = ShardSet.of(board, next.partition());
                isOpen[0] = false;
            } else if (item instanceof Item.Numbers numbers && isRepeatGuard(item)) {
                if (!isOpen[0]) {
                    Futures.awaitWrite(section[0].openings().open());
                    isOpen[0] = true;
                }
                new NumberRouting(section[0], numbers).put(null);
            }
        });
    }

    private static boolean fillsShardSet(Item item) {
        return item instanceof Item.Rows
                || item instanceof Item.Logs
                || (item instanceof Item.Numbers numbers && numbers.kind() != StoredKind.BIRTH)
                || (item instanceof Item.Entry entry
                        && entry.kind().ledgerPlace().scope() == Place.Scope.SHARD_SET);
    }

    private static boolean isRepeatGuard(Item item) {
        return item instanceof Item.Numbers numbers
                && (numbers.kind() == StoredKind.MARKS || numbers.kind() == StoredKind.EVENT_IDS);
    }

    private void end(Pair pair) {
        Board board = pair.target;
        KnownRecords known = board.known();
        Futures.awaitWrite(known.ledgerMark().store(true).thenCompose(ignored -> known.restoreRecords()));
        if (!Futures.awaitWrite(pair.sources().replace(pair.header.id(), BEGUN, DONE))) {
            throw new LeaderboardException(
                    "board '" + board.name() + "' lost its data again during the restore; run it again");
        }
    }
}
