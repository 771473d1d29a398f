package io.leaderboard.league.internal;

import io.leaderboard.BoardPeriod;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.maintenance.LeagueBoard;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.StoredText;
import java.time.Instant;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The calls that are writing a score for a member who has no seat yet. The seat comes after the score, so a call is
 * recorded first, and whoever closes the period can seat the members of calls that are slow or have died. A member
 * whose tier cannot be told after a loss stays recorded as waiting.
 */
public record Arrivals(Board board) {
    // It sorts after the calls' tokens, so a listing that runs while it replaces one of them sees one of the two.
    private static final String WAITING = "~";

    /** The token keeps two calls for one member from removing each other's record. */
    public record Arrival(Instant period, String member, String token) {
        private static Arrival read(String key) {
            String[] parts = key.split("/", 3);
            return new Arrival(Instant.ofEpochMilli(Long.parseLong(parts[0])), Names.unescape(parts[1]), parts[2]);
        }

        public boolean isWaiting() {
            return token.equals(WAITING);
        }

        private String key() {
            return period.toEpochMilli() + "/" + Names.escape(member) + "/" + token;
        }
    }

    public Arrival add(String member, BoardPeriod period) {
        return add(new Arrival(period.start(), member, Names.randomToken()));
    }

    /** Notes a member whose score is written. All its calls share the record. */
    public void addWaiting(String member, BoardPeriod period) {
        add(new Arrival(period.start(), member, WAITING));
    }

    boolean has(String member, BoardPeriod period) {
        return under(period.start().toEpochMilli() + "/" + Names.escape(member) + "/")
                .findAny()
                .isPresent();
    }

    private Arrival add(Arrival arrival) {
        Futures.await(records().putIfAbsent(arrival.key(), "-"));
        return arrival;
    }

    public void remove(Arrival arrival) {
        Futures.awaitWrite(records().swap(arrival.key(), "-", null));
    }

    /** After a restore every member can be waiting, so the stream reads a page at a time. */
    public Stream<Arrival> all() {
        return under("");
    }

    public Stream<Arrival> in(Instant period) {
        return under(period.toEpochMilli() + "/");
    }

    /** Returns the starts of the periods that have arrivals. */
    public SortedSet<Instant> periods() {
        return all().map(Arrival::period).collect(Collectors.toCollection(TreeSet::new));
    }

    private Stream<Arrival> under(String prefix) {
        return records()
                .under(prefix)
                .records()
                .map(record -> StoredText.parse("arrival in a league", prefix + record.getKey(), Arrival::read));
    }

    private Ledger records() {
        return new LeagueBoard(board).arrivals();
    }
}
