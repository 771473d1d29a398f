package io.leaderboard.league.internal;

import static java.util.Objects.requireNonNull;

import io.leaderboard.Erasure;
import io.leaderboard.Leaderboard;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Names;
import io.leaderboard.internal.Paged;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.maintenance.Erasing;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Erases members from a league. A period that a handler has yet to finish keeps their scores and seats, and settling it stores their
 * tiers again. So they stay recorded until the board of scores is done with them.
 */
public record LeagueErasing(SeatPlans seats, Leaderboard tiers) {
    private static final String BEGUN = "BEGUN";
    private static final String WAITING = "WAITING";

    public Erasure erase(Collection<String> members) {
        List<String> ids = Erasing.checked(members);
        ids.forEach(member -> Futures.await(records().putIfAbsent(Names.escape(member), BEGUN), true));
        return run(ids);
    }

    /** Goes on with what a call has left. */
    public void resume() {
        Map<String, String> stored = Futures.await(records().all(), false);
        Map<Boolean, List<String>> byStage = stored.keySet().stream()
                .collect(Collectors.partitioningBy(
                        key -> BEGUN.equals(stored.get(key)),
                        Collectors.mapping(Names::unescape, Collectors.toList())));
        Paged.pieces(requireNonNull(byStage.get(true)), Erasing.MAX_MEMBERS).forEach(this::run);
        Paged.pieces(requireNonNull(byStage.get(false)), Erasing.MAX_MEMBERS).forEach(this::finish);
    }

    private Erasure run(List<String> members) {
        Erasure scores = seats.scores().erase(members);
        tiers.erase(members);
        members.forEach(member -> Futures.await(records().swap(Names.escape(member), BEGUN, WAITING), true));
        finish(members);
        return scores;
    }

    /** A member that has a score once nothing is pending has started again, and keeps its new tier. */
    private void finish(List<String> members) {
        List<String> done = members.stream()
                .filter(member -> !new Erasing(seats.board()).isPending(member))
                .toList();
        Set<String> ranked = seats.unseatIfUnranked(members);
        tiers.erase(done.stream().filter(member -> !ranked.contains(member)).toList());
        done.forEach(member -> Futures.await(records().swap(Names.escape(member), WAITING, null), true));
    }

    private Ledger records() {
        return seats.board().work("league-erasing");
    }
}
