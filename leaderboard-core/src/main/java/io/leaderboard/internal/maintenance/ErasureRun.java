package io.leaderboard.internal.maintenance;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.Progress;
import io.leaderboard.StoreException;
import io.leaderboard.archive.spi.Series;
import io.leaderboard.internal.archive.SeriesNames;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ExclusionLog;
import io.leaderboard.internal.catalog.HeldLease;
import io.leaderboard.internal.catalog.JobRunner;
import io.leaderboard.internal.catalog.PartitionSearch;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.SharedSnapshots;
import io.leaderboard.internal.catalog.SuspensionList;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.write.Banning;
import io.leaderboard.internal.roster.ChangedTeams;
import io.leaderboard.internal.roster.Memberships;
import io.leaderboard.internal.roster.Moves;
import io.leaderboard.internal.roster.Roster;
import io.leaderboard.internal.roster.TeamBoards;
import io.leaderboard.internal.spi.Erase;
import io.leaderboard.internal.spi.StoredKind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** One pass of an erasure through the steps that the {@link StoredKind}s call for. Its methods block. */
final class ErasureRun {
    private final Board board;
    private final ShardSetErasure erasure;
    private final FeedErasure feeds;
    private final HeldLease lease;
    private final Consumer<Progress> progress;
    private final Set<Series> visitedSeries = new HashSet<>();
    private boolean missesOpenPeriods;
    private SharedSnapshots.Left left = new SharedSnapshots.Left(0, 0);

    /** The members are as for a {@link ShardSetErasure}. Without any, only snapshots in other stores are dropped. */
    ErasureRun(
            Board board, List<String> members, List<String> everywhere, HeldLease lease, Consumer<Progress> progress) {
        this.board = board;
        this.lease = lease;
        this.progress = progress;
        erasure = new ShardSetErasure(board, members, everywhere, new TreeSet<>(), new HashSet<>());
        feeds = new FeedErasure(board.backend().changes(), members);
    }

    /** Returns what is left of the snapshots in other stores. */
    SharedSnapshots.Left takeSteps() {
        if (erasure.members().isEmpty()) {
            return Futures.awaitWrite(board.sharedSnapshots().drop(false));
        }
        noteCopyInto(ShardSet.root(board));
        StoredKind.steps(StoredKind::erase).forEach(step -> workOf(step).run());
        return left;
    }

    ShardSetErasure erasure() {
        return erasure;
    }

    /** Returns whether open periods may have the members later: in an unlisted partition, or from a copy or a restore. */
    boolean missesOpenPeriods() {
        return missesOpenPeriods;
    }

    private Runnable workOf(Erase step) {
        List<String> everywhere = erasure.everywhere();
        return switch (step) {
            case NO_IDS, DIGESTS, OWN_CALL, LEAVE_LEAGUE -> () -> {};
            case LIFT_BAN -> () -> new Banning(board).forget(everywhere);
            case WRITE -> this::visitShardSets;
            case TRIM_FEED -> feeds::trim;
            case REWRITE_ARCHIVES -> this::rewriteOtherSeries;
            case END_SUSPENSION -> this::endSuspensions;
            case REWRITE_LOG ->
                () -> Futures.awaitWrite(new ExclusionLog(board.registration()).erase(Set.copyOf(everywhere)));
            case AFTER_ITS_WORK -> this::noteWorkUnderWay;
            case LEAVE_TEAMS -> this::leaveTeams;
            case DROP_SNAPSHOTS -> this::dropSnapshots;
        };
    }

    /** A shard set's archived periods are rewritten under the same lease as its closed ones, so that none moves between. */
    private void visitShardSets() {
        findUnlistedPartitions();
        JobRunner.inEachShardSet(board, progress, shardSet -> {
            lease.check();
            noteCopyInto(shardSet);
            visitedSeries.addAll(erasure.erase(shardSet));
            feeds.noteEnds(shardSet);
        });
    }

    private void findUnlistedPartitions() {
        if (!Futures.await(board.known().ledgerMark().isStored())) {
            missesOpenPeriods = true;
            note("may have archives or partitions that are not listed, because its records may be incomplete."
                    + " Run the application that builds it, then erase again");
            return;
        }
        try {
            new PartitionSearch(board).run();
        } catch (StoreException e) {
            if (e.reason() != StoreException.Reason.REFUSED) {
                throw e;
            }
            missesOpenPeriods = true;
            note("may have partitions that are not listed, and the search for them needs the permission +scan: "
                    + e.getMessage());
        }
    }

    /** The archives are listed last, so that they show the partitions that were dropped meanwhile. */
    private void rewriteOtherSeries() {
        erasure.unlessArchivesFail(() -> new SeriesNames(board)
                .all().stream()
                        .filter(series -> !visitedSeries.contains(series))
                        .forEach(erasure::eraseArchived));
        if (board.declarations().lacksTiers()) {
            note("has archives that this instance is built without."
                    + " If one has been retired, call housekeeping().forgetArchives()");
        }
    }

    private void endSuspensions() {
        Set<String> suspended =
                Futures.await(new SuspensionList(board.registration()).all()).keySet();
        erasure.everywhere().stream().filter(suspended::contains).forEach(new Suspending(board)::forget);
    }

    private void leaveTeams() {
        ChangedTeams.noteAllIfOfTeams(board);
        for (Board teams : TeamBoards.of(board)) {
            try {
                leave(teams);
            } catch (BoardDeletedException gone) {
                // The memberships go with the teams. Housekeeping would end for good if it took this board for deleted.
                Futures.await(board.known().confirmAlive());
            }
        }
    }

    /** A closed period needs the members' teams for its final standings, and then for a handler that shares out a team's reward. */
    private void leave(Board teams) {
        Roster roster = new Roster(teams);
        Moves moves = new Moves(board, roster);
        moves.beginErasure(erasure.everywhere());
        new TeamPeriods(teams)
                .beingPaid()
                .filter(period -> new Memberships(roster).countsAny(erasure.members(), period))
                .forEach(period -> erasure.pending()
                        .add("a handler has yet to finish period "
                                + period.span().id() + " of " + ShardSet.root(teams)));
        if (erasure.pending().isEmpty()) {
            moves.endErasure(erasure.members());
        }
    }

    private void noteWorkUnderWay() {
        noteCopyInto(ShardSet.root(board));
        if (board.state().revision().work() != null) {
            note("is being changed, and a second copy of its shards may exist until that ends");
        }
    }

    private void note(String ofBoard) {
        erasure.pending().add("board '" + board.name() + "' " + ofBoard);
    }

    private void noteCopyInto(ShardSet shardSet) {
        CopyHold hold = new CopyHold(shardSet);
        if (!missesOpenPeriods && Futures.await(hold.isInForce())) {
            missesOpenPeriods = true;
            erasure.pending().add(hold.describe());
        }
    }

    /** A pass that only finds a part still pending leaves the caches alone. The last pass never does. */
    private void dropSnapshots() {
        boolean outdated = !erasure.everywhere().isEmpty()
                || !erasure.rankings().isEmpty()
                || erasure.pending().isEmpty();
        if (outdated) {
            Futures.awaitWrite(board.registration().announceErasure());
        }
        left = Futures.awaitWrite(board.sharedSnapshots().drop(outdated));
    }
}
