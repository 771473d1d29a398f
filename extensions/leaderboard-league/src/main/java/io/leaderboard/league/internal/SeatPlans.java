package io.leaderboard.league.internal;

import io.leaderboard.BoardPeriod;
import io.leaderboard.Leaderboard;
import io.leaderboard.Ranking;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.maintenance.LeagueBoard;
import io.leaderboard.internal.spi.shared.Seats;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The list of the periods that a league has seats for. */
public record SeatPlans(Leaderboard scores) {
    /** How the names of a league's two boards begin. */
    public static final String SCORES = "league:";

    public static final String TIERS = "league-tiers:";

    /** The record of a listed period that has no rules stored yet. */
    static final String LISTED = "-";

    // Stores from before 2.0 can have these records of the periods whose lost seats were given up.
    private static final String LOST = "lost:";
    private static final int NO_TIER = -1;

    /** The records of what the check of a closed period's seats has found, and their values. */
    public static final String CHECKED = "checked:";

    public static final String WHOLE = "WHOLE";
    public static final String INCOMPLETE = "INCOMPLETE";

    /** Notes that a period has seats, so that they are found again and purged. */
    public void list(BoardPeriod period) {
        if (calendar().isPlayed(period)) {
            Futures.await(listed().putIfAbsent(key(period), LISTED));
        }
    }

    /** Lists every period that may have seats, in case the store has lost the list but not the seats. */
    void listAgain() {
        Stream.concat(scores.periods().stream(), Stream.of(scores.currentPeriod()))
                .forEach(this::list);
    }

    /** Drops the seats of the listed periods that pass a test. */
    public void dropIf(Predicate<BoardPeriod> test) {
        for (BoardPeriod period : periods()) {
            if (test.test(period)) {
                Futures.awaitWrite(seats().drop(plan(period))
                        .thenCompose(ignored -> records().swap(LOST + key(period), "-", null))
                        .thenCompose(ignored -> records().under(CHECKED).removeIf(key(period)::equals))
                        .thenCompose(ignored -> listed().removeIf(key(period)::equals)));
            }
        }
    }

    /**
     * Takes members off their seats in the periods in which they have no score. Returns those who still have one somewhere.
     *
     * @param playing those who keep their seats in a period that has not ended
     */
    Set<String> unseatIfUnranked(List<String> members, Set<String> playing) {
        Set<String> ranked = new HashSet<>();
        for (BoardPeriod period : periods()) {
            Ranking own = period.among(members);
            boolean hasEnded = !period.end().isAfter(board().now());
            for (String member : members) {
                if (own.entry(member).isPresent()) {
                    ranked.add(member);
                } else if (hasEnded || !playing.contains(member)) {
                    Futures.awaitWrite(seats().remove(plan(period), member));
                }
            }
        }
        return ranked;
    }

    /** Returns the listed periods whose leader has no seat, which shows that their seats are lost. */
    public List<BoardPeriod> withLostSeats() {
        return periods().stream()
                .filter(period -> period.top(1).entries().stream()
                        .anyMatch(leader ->
                                Futures.await(seatOf(leader.member(), period)).isEmpty()
                                        && !new Arrivals(board()).has(leader.member(), period)))
                .filter(period -> !isLossAccepted(period))
                .toList();
    }

    /** Returns the periods in which a check has missed seats, unless that loss has been accepted. */
    public List<BoardPeriod> withFailedCheck() {
        return Futures.await(records().under(CHECKED).all()).entrySet().stream()
                .filter(verdict -> verdict.getValue().equals(INCOMPLETE))
                .flatMap(verdict -> periodOf(verdict.getKey()).stream())
                .filter(period -> !isLossAccepted(period))
                .toList();
    }

    /** The mark is a seat of nobody in no tier. It is lost with the other seats, so it cannot excuse a later loss. */
    void acceptLoss(BoardPeriod period) {
        list(period);
        Futures.awaitWrite(seats().take(plan(period), "", NO_TIER, 1));
    }

    public boolean isLossAccepted(BoardPeriod period) {
        return Futures.await(seats().taken(plan(period), NO_TIER)) > 0
                || Futures.await(records().get(LOST + key(period))).isPresent();
    }

    CompletableFuture<Optional<Seats.Seat>> seatOf(String member, BoardPeriod period) {
        return calendar().isPlayed(period)
                ? seats().find(plan(period), member)
                : CompletableFuture.completedFuture(Optional.empty());
    }

    public LeagueCalendar calendar() {
        return new LeagueCalendar(scores);
    }

    public Ledger records() {
        return new LeagueBoard(board()).records();
    }

    public Board board() {
        return BoardHandle.behind(scores).board();
    }

    public Seats seats() {
        return board().backend().seats();
    }

    public String plan(BoardPeriod period) {
        return board().state().ledger().list() + ":" + key(period);
    }

    public static String key(BoardPeriod period) {
        return Long.toString(period.start().toEpochMilli());
    }

    List<BoardPeriod> periods() {
        return Futures.await(listed().all()).keySet().stream()
                .flatMap(key -> periodOf(key).stream())
                .toList();
    }

    Optional<BoardPeriod> periodOf(String key) {
        return calendar().startingAt(Instant.ofEpochMilli(Long.parseLong(key)));
    }

    /** Returns the listed periods by their keys, each with its {@link PeriodRules}. */
    Ledger listed() {
        return records().under("seats:");
    }
}
