package io.leaderboard.internal.maintenance.copy;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.FeedRecord;
import io.leaderboard.internal.catalog.Feeds;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.maintenance.LossHold;
import io.leaderboard.internal.spi.Place;
import io.leaderboard.internal.spi.StoredKind;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Reads all that a board stores as a series of items, while the board is in use. It blocks.
 *
 * @param whole whether it takes a board with its partitions, and not only one shard set
 */
record Export(ShardSet source, boolean whole, Purpose purpose, Consumer<Item> sink) {
    /** What the board as a whole says about the members of any one shard set. */
    private static final Set<StoredKind> ABOUT_ANY_SHARD_SET = Set.of(
            StoredKind.HANDLERS,
            StoredKind.SUSPENSIONS,
            StoredKind.PENDING_BANS,
            StoredKind.ERASURES,
            StoredKind.LAST_DELETION);

    enum Purpose {
        BACKUP,
        COPY,
        /** As a copy, but without the rankings, which are compared as readers see them. */
        COMPARISON;

        boolean takes(StoredKind kind) {
            return switch (kind.transfer()) {
                case NEVER, SETTINGS, PARTITIONS, SECOND_BOARD -> false;
                case IF_ABSENT_IN_BACKUP, IDENTITY -> this == BACKUP;
                case ARCHIVED_ROWS -> this == COPY;
                case ROWS, MEMBERSHIPS -> this != COMPARISON;
                case SUSPENDED_ROWS, BANS, COUNTS, LOGS, LIFETIMES, MARKS, SEATS -> true;
                case IF_ABSENT,
                        HIGHEST,
                        HIGHEST_UNDER_SAME_NAME,
                        FLOOR,
                        PROGRESS,
                        DECLARATION,
                        SUSPENSION,
                        PENDING_BAN,
                        NAME_MARK -> true;
            };
        }
    }

    void run(Header header) {
        Board board = source.board();
        refuseAfterLoss();
        if (whole && purpose.takes(StoredKind.MEMBERSHIPS)) {
            TeamsTransfer.exportMemberships(board, sink);
        }
        boardRecords(kind -> true);
        boolean isFed = whole && purpose != Purpose.COMPARISON && resumeOffsets();
        // One shard set alone gets new keys under its new name, so it needs no mark.
        section(source, "", isFed, item -> {
            if (whole || !(item instanceof Item.Entry entry && entry.kind() == StoredKind.NAME_MARK)) {
                sink.accept(item);
            }
        });
        if (whole) {
            (purpose == Purpose.BACKUP ? board.partitionNames() : new CopySide(source).partitions())
                    .forEachOrdered(name -> section(ShardSet.of(board, name), name, isFed, sink));
        }
        // Work that has begun meanwhile may have reached only some of the rows above. But a later horizon would turn
        // away
        // the records that those rows lack.
        boardRecords(kind -> kind != StoredKind.HORIZON);
        if (purpose == Purpose.BACKUP
                && !isFed
                && !Futures.await(new Feeds(board.known()).groups()).isEmpty()) {
            throw new LeaderboardException(
                    "a consumer group began to feed board '" + board.name() + "' while it was read; run this again");
        }
        if (whole && purpose.takes(StoredKind.SEATS)) {
            new LeagueTransfer(board).exportSeats(sink);
        }
        refuseAfterLoss();
        if (!header.describes(board)) {
            throw new LeaderboardException(
                    "the settings of board '" + board.name() + "' changed while it was read; run this again");
        }
    }

    private void section(ShardSet shardSet, String name, boolean isFed, Consumer<Item> to) {
        if (isFed && purpose == Purpose.BACKUP) {
            new FedExport(shardSet, to).run(name);
        } else {
            new ShardSetExport(shardSet, purpose, to).run(name);
        }
    }

    /** Exports the groups' checkpoints, which the rows that are read later have passed. Returns whether there is a group. */
    private boolean resumeOffsets() {
        Feeds feeds = new Feeds(source.board().known());
        List<FeedRecord> groups = Futures.await(feeds.all());
        for (FeedRecord group : groups) {
            List<Long> offsets = Futures.await(feeds.checkpointsOf(group));
            for (int partition = 0; partition < offsets.size(); partition++) {
                String key = group.origin().source(partition);
                sink.accept(new Item.Entry(StoredKind.RESUME_OFFSETS, key, String.valueOf(offsets.get(partition))));
            }
        }
        return !groups.isEmpty();
    }

    private void refuseAfterLoss() {
        if (purpose != Purpose.COMPARISON) {
            new LossHold(source).verifyForCopy(whole);
        }
        Futures.await(source.board().known().confirmAlive());
    }

    private void boardRecords(Predicate<StoredKind> wanted) {
        Stream.of(StoredKind.values())
                .filter(wanted)
                .filter(kind -> kind.place() instanceof Place.InLedger own && own.scope() != Place.Scope.SHARD_SET)
                .filter(kind -> purpose.takes(kind) && (whole || ABOUT_ANY_SHARD_SET.contains(kind)))
                .forEachOrdered(kind -> source.board()
                        .records(kind)
                        .records()
                        .filter(record -> Place.covers(
                                kind.ledgerPlace().name(), kind.ledgerPlace().name() + record.getKey()))
                        .forEachOrdered(
                                record -> sink.accept(new Item.Entry(kind, record.getKey(), record.getValue()))));
    }
}
