package io.leaderboard.league.internal;

import io.leaderboard.BoardPeriod;
import io.leaderboard.Erasure;
import io.leaderboard.Leaderboard;
import io.leaderboard.Progress;
import io.leaderboard.RankEntry;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.maintenance.LeagueBoard;
import io.leaderboard.internal.spi.shared.Seats.Seat;
import io.leaderboard.internal.value.Limits;
import io.leaderboard.internal.value.Names;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Erases members from a league. A period that a handler has yet to finish keeps their scores and seats, and settling it stores their
 * tiers again. So they stay recorded until the board of scores is done with them.
 */
public record LeagueErasing(SeatPlans seats, Leaderboard tiers) {
    private static final String BEGUN = "BEGUN";
    private static final String WAITING = "WAITING";

    public Erasure erase(Collection<String> members, Consumer<Progress> progress) {
        List<String> ids = Limits.distinctIds("members", "a member id", members, Limits.MAX_ERASED);
        ids.forEach(member -> Futures.awaitWrite(records().putIfAbsent(Names.escape(member), BEGUN)));
        return run(ids, progress);
    }

    /** Goes on with what a call has left. */
    public void resume() {
        Map<String, String> stored = Futures.await(records().all());
        if (!stored.isEmpty()) {
            // The board of tiers has no housekeeping to go on with what is pending there.
            tiers.erase(List.of());
        }
        inRounds(stored, true).forEach(round -> run(round, ignored -> {}));
        inRounds(stored, false).forEach(this::finish);
    }

    /** Returns the members at one of the two stages, in groups that one erasure takes. */
    private static Collection<List<String>> inRounds(Map<String, String> stored, boolean begun) {
        List<String> members = stored.keySet().stream()
                .filter(key -> BEGUN.equals(stored.get(key)) == begun)
                .map(Names::unescape)
                .toList();
        return IntStream.range(0, members.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        i -> i / Limits.MAX_ERASED, Collectors.mapping(members::get, Collectors.toList())))
                .values();
    }

    private Erasure run(List<String> members, Consumer<Progress> progress) {
        seats.listAgain();
        Erasure scores = seats.scores().erase(members, progress);
        Erasure ofTiers = tiers.erase(members);
        members.forEach(member -> Futures.awaitWrite(records().swap(Names.escape(member), BEGUN, WAITING)));
        finish(members);
        return ofTiers.isComplete() ? scores : LeagueBoard.together(scores, ofTiers);
    }

    /** A member that has a score once nothing is pending has started again, and keeps its new tier. */
    private void finish(List<String> members) {
        List<String> done = members.stream()
                .filter(member -> !new LeagueBoard(seats.board()).isErasing(member)
                        && !new LeagueBoard(BoardHandle.behind(tiers).board()).isErasing(member))
                .toList();
        clearUnranked(members, done, startedAgain(members));
        done.forEach(member -> Futures.awaitWrite(records().swap(Names.escape(member), WAITING, null)));
    }

    /**
     * Returns those who have joined the current period, or had a tier set, since their tiers were erased. They may have no score
     * to show it, as when they are suspended. Settling stores neither kind of record.
     */
    private Set<String> startedAgain(List<String> members) {
        Instant current = LeagueCalendar.startOf(seats.calendar().current());
        Map<String, TierRecord> found = new HashMap<>(new MemberTiers(tiers).findAll(members));
        found.values()
                .removeIf(last ->
                        !last.isSet() && (!last.awaitsMove() || last.period().isBefore(current)));
        return found.keySet();
    }

    /**
     * Looks at a member whose score has gone while it joined. An erasure that has passed meanwhile could not know of the new seat
     * and tier. It shows in that it takes the tier too, which a ban, a suspension, a removal and a revocation leave alone.
     *
     * @param hadTier whether the member had a tier when the joining stored one
     */
    public void undoJoinIfErased(String member, boolean hadTier) {
        boolean erased = !hadTier
                || Futures.await(records().get(Names.escape(member))).isPresent()
                || new MemberTiers(tiers).find(member).isEmpty();
        if (erased && !seats.scores().isBanned(member) && !seats.scores().isSuspended(member)) {
            List<String> one = List.of(member);
            clearUnranked(one, one, Set.of());
            // Another call for the member may have taken a seat, and seen the tier, between the removal of the two.
            clearUnranked(one, List.of(), Set.of());
        }
    }

    /** Removes the seats of members who have no score for them, and the tiers of the done ones who have no score at all. */
    private void clearUnranked(List<String> members, List<String> done, Set<String> playing) {
        Set<String> gone = new HashSet<>(done);
        gone.removeAll(playing);
        gone.removeAll(seats.unseatIfUnranked(members, playing));
        tiers.erase(gone);
        Arrivals arrivals = new Arrivals(seats.board());
        arrivals.all().filter(arrival -> gone.contains(arrival.member())).forEach(arrivals::remove);
        seatAgain(members);
    }

    /**
     * A write during the erasure may have relied on a seat or a tier that is now gone. The write looks at the seat after
     * it has scored, and this looks at the scores after it has removed seats, so one of the two sees the other.
     */
    private void seatAgain(List<String> members) {
        LeagueRules rules = new LeagueRules(seats);
        if (rules.latest().isEmpty()) {
            return;
        }
        for (BoardPeriod period : seats.periods()) {
            if (period.end().isAfter(seats.board().now())) {
                period.among(members).stream().map(RankEntry::member).forEach(member -> {
                    int size = rules.fix(period).seatsPerCohort();
                    Seat seat = Futures.awaitWrite(seats.seats().take(seats.plan(period), member, 0, size));
                    new MemberTiers(tiers)
                            .store(member, TierRecord.joined(LeagueCalendar.startOf(period), seat.tier()));
                });
            }
        }
    }

    private Ledger records() {
        return new LeagueBoard(seats.board()).erasures();
    }
}
