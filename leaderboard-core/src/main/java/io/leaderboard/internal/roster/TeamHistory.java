package io.leaderboard.internal.roster;

import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.StoredText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The teams that one member has been in, oldest first. All of a roster's records about the member follow from it. A stamp is a time in
 * epoch milliseconds, and a move counts for the periods that end after it.
 */
public record TeamHistory(List<Move> moves) {
    static final TeamHistory NONE = new TeamHistory(List.of());
    static final String MEMBERS = "m/";
    /** The keys of the members who have a former team, by the stamp at which they left the first. */
    static final String FORMER = "h/";

    /** The keys of the members whose erasure is pending. Each has the stamp at which the past to be erased ends. */
    static final String ERASED = "e/";

    static final String NO_TEAM = "";

    /** A change of team. The team is escaped, and empty for none. */
    public record Move(long stamp, String team) {}

    /** Leaves out the moves that change nothing. */
    private static TeamHistory of(Stream<Move> all) {
        List<Move> moves = new ArrayList<>();
        all.forEachOrdered(move -> {
            if (!move.team.equals(moves.isEmpty() ? NO_TEAM : moves.get(moves.size() - 1).team)) {
                moves.add(move);
            }
        });
        return new TeamHistory(List.copyOf(moves));
    }

    static TeamHistory parse(@Nullable String record) {
        Function<String, TeamHistory> parser = text -> of(Stream.of(text.split(",", -1))
                .map(move -> move.split(":", 2))
                .map(parts -> new Move(Long.parseLong(parts[0]), parts[1])));
        return record == null ? NONE : StoredText.parse("teams of a member", record, parser, TeamHistory::text);
    }

    static String keyOf(String member) {
        return MEMBERS + Names.escape(member);
    }

    static String erasedKey(String member) {
        return ERASED + Names.escape(member);
    }

    /** Reads those of some records that are a member's. */
    static Map<String, TeamHistory> byMember(Collection<Map.Entry<String, String>> records) {
        return records.stream()
                .filter(record -> record.getKey().startsWith(MEMBERS))
                .collect(Collectors.toMap(
                        record -> Names.unescape(record.getKey().substring(MEMBERS.length())),
                        record -> parse(record.getValue())));
    }

    /** Returns the team that the member counts for in a period with this end. */
    public Optional<String> teamAt(long end) {
        String team = NO_TEAM;
        for (Move move : moves) {
            team = move.stamp < end ? move.team : team;
        }
        return team.equals(NO_TEAM) ? Optional.empty() : Optional.of(Names.unescape(team));
    }

    String text() {
        return moves.stream().map(move -> move.stamp + ":" + move.team).collect(Collectors.joining(","));
    }

    String team() {
        return moves.isEmpty() ? NO_TEAM : moves.get(moves.size() - 1).team;
    }

    Stream<String> teams() {
        return moves.stream().map(Move::team).filter(team -> !team.equals(NO_TEAM));
    }

    /** A move replaces one with the same stamp, since no period has ended between them. A slow clock cannot put it ahead of that. */
    TeamHistory movedTo(String team, long stamp) {
        Move move = new Move(moves.stream().mapToLong(Move::stamp).reduce(stamp, Math::max), team);
        return followedBy(List.of(move));
    }

    /** Puts a move in at its stamp, and keeps those with a later one. */
    TeamHistory with(Move move) {
        return followedBy(Stream.concat(Stream.of(move), moves.stream().filter(own -> own.stamp > move.stamp))
                .toList());
    }

    TeamHistory followedBy(List<Move> later) {
        long first = later.isEmpty() ? Long.MAX_VALUE : later.get(0).stamp;
        return of(Stream.concat(moves.stream().filter(move -> move.stamp < first), later.stream()));
    }

    /** Leaves out the teams that the member had left by a stamp. */
    TeamHistory since(long stamp) {
        return of(moves.stream()
                .skip(Math.max(
                        0, moves.stream().filter(move -> move.stamp <= stamp).count() - 1)));
    }

    /** Works like {@link #since}, and also hides for how long the member had been in its team by then. */
    TeamHistory startingAt(long stamp) {
        return of(since(stamp).moves.stream().map(move -> new Move(Math.max(stamp, move.stamp), move.team)));
    }

    /** Returns the stamp of the last move that {@link #since} makes the first, or 0 if it leaves out nothing. */
    long lastLeftBy(long stamp) {
        return moves.stream()
                .skip(1)
                .mapToLong(Move::stamp)
                .filter(own -> own <= stamp)
                .reduce(0, Math::max);
    }

    Map<String, String> records(String member) {
        String id = Names.escape(member);
        Map<String, String> records = new HashMap<>();
        for (int i = 0; i < moves.size(); i++) {
            Move move = moves.get(i);
            long until = i + 1 < moves.size() ? moves.get(i + 1).stamp : Membership.PRESENT;
            if (!move.team.equals(NO_TEAM)) {
                Map.Entry<String, String> record = Membership.record(move.team, id, move.stamp, until);
                records.put(record.getKey(), record.getValue());
            }
        }
        if (!moves.isEmpty()) {
            records.put(MEMBERS + id, text());
        }
        if (moves.size() > 1) {
            records.put(formerKey(moves.get(1).stamp) + id, "-");
        }
        return records;
    }

    static String formerKey(long stamp) {
        return String.format(Locale.ROOT, "%s%015d/", FORMER, stamp);
    }
}
