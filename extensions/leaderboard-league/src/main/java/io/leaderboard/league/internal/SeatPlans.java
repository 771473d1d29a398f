package io.leaderboard.league.internal;

import io.leaderboard.BoardPeriod;
import io.leaderboard.Leaderboard;
import io.leaderboard.Ranking;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.spi.shared.Seats;
import io.leaderboard.internal.value.Names;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The list of the periods that a league has seats for. */
public record SeatPlans(Leaderboard scores) {
    /** How the names of a league's two boards begin. */
    public static final String SCORES = "league:";

    public static final String TIERS = "league-tiers:";

    /** The record of the tiers, the cohort size and the moves. */
    public static final String LADDER = "ladder";

    // Stores from before 2.0 can have these records of the periods whose lost seats were given up.
    private static final String LOST = "lost:";
    private static final int NO_TIER = -1;

    /** The records of what the check of a closed period's seats has found, and their values. */
    public static final String CHECKED = "checked:";

    public static final String WHOLE = "WHOLE";
    public static final String INCOMPLETE = "INCOMPLETE";

    /** Notes that a period has seats, so that they are found again and purged. */
    public void list(BoardPeriod period) {
        Futures.await(listed().putIfAbsent(key(period), "-"));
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
                        .thenCompose(ignored -> listed().swap(key(period), "-", null)));
            }
        }
    }

    /** Takes members off their seats in the periods in which they have no score. Returns those who still have one somewhere. */
    Set<String> unseatIfUnranked(List<String> members) {
        Set<String> ranked = new HashSet<>();
        for (BoardPeriod period : periods()) {
            Ranking own = period.among(members);
            for (String member : members) {
                if (own.entry(member).isPresent()) {
                    ranked.add(member);
                } else {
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
                        .anyMatch(leader -> cohortOf(period, leader.member()).isEmpty()
                                && !new Arrivals(board()).has(leader.member(), period)))
                .filter(period -> !isLossAccepted(period))
                .toList();
    }

    /** Returns the periods in which a check has missed seats, unless that loss has been accepted. */
    public List<BoardPeriod> withFailedCheck() {
        return Futures.await(records().under(CHECKED).all()).entrySet().stream()
                .filter(verdict -> verdict.getValue().equals(INCOMPLETE))
                .map(verdict -> periodOf(verdict.getKey()))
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

    /** Returns the member's cohort as "tier/number", or nothing if it has no seat. */
    public Optional<String> cohortOf(BoardPeriod period, String member) {
        return Futures.await(seats().find(plan(period), member))
                .map(seat -> tierName(seat.tier()) + "/" + (seat.cohort() + 1));
    }

    /** Returns the stored tiers, cohort size and moves, or nothing if the board is not a league's. */
    public Map<String, String> ladder() {
        return Futures.await(records().get(LADDER)).map(SeatPlans::settingsIn).orElse(Map.of());
    }

    private static Map<String, String> settingsIn(String ladder) {
        Map<String, String> settings = new LinkedHashMap<>();
        for (String pair : ladder.split(";", -1)) {
            String[] parts = pair.split("=", 2);
            settings.put(parts[0], parts.length == 2 ? parts[1] : "");
        }
        return settings;
    }

    private String tierName(int tier) {
        String names = ladder().get("tiers");
        return names == null ? Integer.toString(tier + 1) : Names.unescape(names.split(",", -1)[tier]);
    }

    /** Returns the league's own records, which go when its board is deleted. */
    public Ledger records() {
        return board().registration().records(StoredKind.LEAGUE);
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
                .map(this::periodOf)
                .toList();
    }

    private BoardPeriod periodOf(String key) {
        return scores.periodAt(Instant.ofEpochMilli(Long.parseLong(key)));
    }

    private Ledger listed() {
        return records().under("seats:");
    }
}
