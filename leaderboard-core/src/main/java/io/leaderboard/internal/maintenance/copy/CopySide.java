package io.leaderboard.internal.maintenance.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.internal.Futures;
import io.leaderboard.internal.archive.ArchiveState;
import io.leaderboard.internal.archive.PeriodArchives;
import io.leaderboard.internal.archive.TieredRunner;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Floors;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.engine.read.LiveRunner;
import io.leaderboard.internal.engine.read.Reads;
import io.leaderboard.internal.maintenance.SettlementProgress;
import io.leaderboard.internal.model.period.Period;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reads what the source or the target of a copy has, in its store and in its archives. Its methods block. */
record CopySide(ShardSet shardSet) {

    Board board() {
        return shardSet.board();
    }

    /** Returns the board's partitions, also those that were dropped and are only in its archives. */
    Stream<String> partitions() {
        Board board = board();
        Set<String> archived = new TreeSet<>();
        PeriodArchives.allSeries(board).forEach(series -> archived.add(series.partition()));
        archived.remove("");
        return Stream.concat(archived.stream(), board.partitionNames().filter(name -> !archived.contains(name)));
    }

    List<Period> stored() {
        return Futures.await(shardSet.inventory(), false).periods();
    }

    /** Asks the store before the archives, so that a period that moves meanwhile is not missed. */
    List<Period> periods() {
        return Stream.concat(
                        stored().stream(),
                        board().views().stream()
                                .flatMap(view ->
                                        new PeriodArchives(shardSet, view).periods(Long.MIN_VALUE, Long.MAX_VALUE)))
                .distinct()
                .sorted(Comparator.comparingLong(period -> period.table().order()))
                .toList();
    }

    /** Returns whether a stored period was freed and is being restored, or has been. */
    boolean isFromArchive(Period period) {
        return ArchiveState.find(shardSet, period.table().name())
                .filter(ArchiveState::isFromArchive)
                .isPresent();
    }

    Set<String> bans() {
        Set<String> bans = new TreeSet<>();
        Futures.await(
                        shardSet.following(shards -> Futures.each(
                                shards.size(), i -> board().backend().admin().bans(shards.get(i)))),
                        false)
                .forEach(members -> members.forEach(member -> bans.add(new String(member, UTF_8))));
        return bans;
    }

    /** The period may come from the other side of the copy. */
    Reads reads(Period period) {
        Period own = board().periodOf(period.table().name()).orElse(period);
        return TieredRunner.reads(shardSet, own, LiveRunner.of(shardSet, now -> period.table()))
                .pinned();
    }

    long floor(String view) {
        return Futures.await(new Floors(shardSet).of(view), false);
    }

    /** A handler without a stored record settles only the periods that close later. */
    SettlementProgress progress(String view, String handler) {
        return storedProgress(view, handler).orElseGet(() -> new SettlementProgress(floor(view), null));
    }

    Optional<SettlementProgress> storedProgress(String view, String handler) {
        return Futures.await(SettlementProgress.records(shardSet).get(SettlementProgress.key(view, handler)), false)
                .map(SettlementProgress::parse);
    }
}
