package io.leaderboard.internal.maintenance.copy;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.BanList;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.HandlerRecords;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.SuspensionList;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.write.Moderation;
import io.leaderboard.internal.maintenance.Closing;
import io.leaderboard.internal.maintenance.SettlementProgress;
import io.leaderboard.internal.maintenance.Suspending;
import io.leaderboard.internal.spi.Place;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.StoredText;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Loads exported records of the ledger, each as its kind says. Its methods block. */
final class RecordLoad {

    private final boolean hasSameName;
    private final Board board;
    private final boolean restores;
    private final Set<String> progressSeen = new HashSet<>();

    RecordLoad(Header header, Board board, boolean restores) {
        hasSameName = header.board().equals(board.name());
        this.board = board;
        this.restores = restores;
    }

    void beginSection() {
        progressSeen.clear();
    }

    void load(ShardSet section, Item.Entry entry) {
        StoredKind kind = entry.kind();
        Ledger ledger =
                kind.ledgerPlace().scope() == Place.Scope.SHARD_SET ? section.records(kind) : board.records(kind);
        Runnable ifAbsent = () -> Futures.awaitWrite(ledger.putIfAbsent(entry.key(), entry.value()));
        Runnable highest = () -> Futures.awaitWrite(ledger.raise(entry.key(), number(entry)));
        Runnable step = switch (kind.transfer()) {
            case IF_ABSENT -> ifAbsent;
            case IF_ABSENT_IN_BACKUP -> hasSameName ? ifAbsent : () -> {};
            case HIGHEST -> highest;
            case HIGHEST_UNDER_SAME_NAME -> hasSameName ? highest : () -> {};
            // Under another name, the keys are new anyway.
            case NAME_MARK ->
                !hasSameName
                        ? () -> {}
                        : restores && section.isRoot()
                                ? () -> board.known().nameReuse().restoreMark(Optional.of(entry.value()))
                                : ifAbsent;
            case DECLARATION -> () -> new HandlerRecords(board).adopt(entry.key(), entry.value(), restores);
            case SUSPENSION ->
                SuspensionList.Entry.parse(entry.value()).isSuspending()
                        ? () -> new Suspending(board).suspend(Names.unescape(entry.key()))
                        : () -> {};
            case PENDING_BAN ->
                () -> Futures.awaitWrite(new Moderation(ShardSet.root(board))
                        .changeBan(BanList.Pending.parse(entry.value()).kind(), Names.unescape(entry.key())));
            case PROGRESS -> () -> raiseProgress(section, entry.key(), SettlementProgress.parse(entry.value()));
            case FLOOR -> () -> close(section, entry.key(), number(entry));
            case NEVER,
                    SETTINGS,
                    PARTITIONS,
                    ROWS,
                    SUSPENDED_ROWS,
                    ARCHIVED_ROWS,
                    BANS,
                    COUNTS,
                    LOGS,
                    LIFETIMES,
                    MARKS,
                    IDENTITY,
                    SEATS,
                    MEMBERSHIPS,
                    SECOND_BOARD -> throw new LeaderboardException("no export has records of the kind " + kind);
        };
        step.run();
    }

    /** A handler that had no progress on the source must not get the periods that were closed there. */
    private void close(ShardSet section, String view, long floor) {
        board.declarations().handlers().stream()
                .map(handler -> SettlementProgress.key(view, handler))
                .filter(key -> !progressSeen.contains(key))
                .forEach(key -> raiseProgress(section, key, new SettlementProgress(floor, null)));
        Closing closing = new Closing(section);
        closing.closeBelow(view, floor);
        closing.orderClosedPeriods();
    }

    private void raiseProgress(ShardSet section, String key, SettlementProgress next) {
        progressSeen.add(key);
        Ledger records = SettlementProgress.records(section);
        SettlementProgress old =
                Futures.await(records.get(key)).map(SettlementProgress::parse).orElse(null);
        if ((old == null || old.order() < next.order() || (old.order() == next.order() && old.member() == null))
                && !Futures.awaitWrite(records.replace(key, old == null ? null : old.text(), next.text()))) {
            throw new LeaderboardException("another instance is settling " + section + "; run this again");
        }
    }

    private static long number(Item.Entry entry) {
        return StoredText.number("record of a board", entry.value());
    }
}
