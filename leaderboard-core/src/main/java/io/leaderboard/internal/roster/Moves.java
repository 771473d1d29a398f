package io.leaderboard.internal.roster;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Floors;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.shared.Rosters.Edit;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.StoredText;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moves members between teams, and fixes which moves count for a closed period of the members' board. Its methods block. */
public record Moves(Board members, Roster roster) {
    private static final int MAX_KEPT_MOVES = 250;

    /** Moves all the members, or none and returns false if the team would then have more than it may. */
    public boolean join(List<String> ids, String team, int maxMembers) {
        String escaped = Names.escape(team);
        Map<String, String> floors = learnPeriods();
        return RosterChange.make(roster, ids, change -> {
            List<String> moving = move(change, ids, escaped, floors);
            if (moving.stream().anyMatch(id -> change.historyOf(id).moves().size() >= MAX_KEPT_MOVES)) {
                throw new LeaderboardException(
                        "a member has changed its team in " + MAX_KEPT_MOVES + " periods of board '" + members.name()
                                + "' that are not settled yet, which is the limit; let the teams' housekeeping settle them");
            }
            if (!moving.isEmpty()) {
                change.limit(escaped, maxMembers - moving.size());
                change.refuseOnFullServer();
            }
        });
    }

    /** Returns whether the member was in a team. */
    public boolean leave(String member) {
        Map<String, String> floors = learnPeriods();
        List<String> ids = List.of(member);
        // A later attempt may find the work of an earlier one whose reply was lost.
        Set<String> left = new HashSet<>();
        RosterChange.make(roster, ids, change -> left.addAll(move(change, ids, TeamHistory.NO_TEAM, floors)));
        return !left.isEmpty();
    }

    /** Stores a lost move at its own time, whatever has been cut off since. A null team stands for a leave. */
    public void repeat(List<String> ids, @Nullable String team, Instant time) {
        learnPeriods();
        TeamHistory.Move move = new TeamHistory.Move(
                Cutoffs.NONE.stampAt(time, members.views()), team == null ? TeamHistory.NO_TEAM : Names.escape(team));
        RosterChange.make(roster, ids, change -> {
            change.refuseOnFullServer();
            ids.forEach(id -> change.put(id, change.historyOf(id).with(move)));
        });
    }

    /** Returns once no move can count for these periods any more. */
    public void cutOff(List<Period> closed) {
        RosterChange.make(
                roster, List.of(), change -> change.put(change.cutoffs().closing(closed, now(), members.views())));
    }

    /** Takes members who are being erased out of their teams, and notes where their past ends. */
    public void beginErasure(List<String> ids) {
        Map<String, String> floors = learnPeriods();
        for (List<String> piece : Paged.pieces(ids, RosterChange.MEMBERS_AT_ONCE)) {
            RosterChange.make(roster, piece, change -> {
                move(change, piece, TeamHistory.NO_TEAM, floors);
                piece.forEach(change::markErased);
            });
        }
    }

    /** Forgets the teams that these members had before their erasure. Those that they have joined since stay. */
    public void endErasure(List<String> ids) {
        for (List<String> piece : Paged.pieces(ids, RosterChange.MEMBERS_AT_ONCE)) {
            Map<String, String> marks =
                    roster.get(piece.stream().map(TeamHistory::erasedKey).toList());
            RosterChange.make(roster, piece, change -> {
                for (String id : piece) {
                    String mark = marks.get(TeamHistory.erasedKey(id));
                    if (mark != null) {
                        change.put(id, change.historyOf(id).startingAt(StoredText.number("stamp of an erasure", mark)));
                        change.edit(Edit.Kind.REMOVE, TeamHistory.erasedKey(id), mark);
                    }
                }
            });
        }
    }

    /** Forgets all that only the periods which ended by a stamp need. */
    public void forgetUpTo(long stamp) {
        String end = TeamHistory.formerKey(Math.max(0, stamp + 1));
        Stream<String> due = roster.under(TeamHistory.FORMER)
                .map(Map.Entry::getKey)
                .takeWhile(key -> key.compareTo(end) < 0)
                .map(key -> Names.unescape(key.substring(end.length())));
        Paged.forEachPiece(
                due,
                RosterChange.MEMBERS_AT_ONCE,
                piece -> RosterChange.make(roster, piece, change -> {
                    long last = piece.stream()
                            .mapToLong(id -> change.historyOf(id).lastLeftBy(stamp))
                            .reduce(0, Math::max);
                    change.put(change.cutoffs().forgetting(last, Set.of()));
                    piece.forEach(
                            id -> change.putUnnoted(id, change.historyOf(id).since(stamp)));
                }));
        RosterChange.make(roster, List.of(), change -> {
            List<Period> over = change.cutoffs().early().keySet().stream()
                    .flatMap(table -> members.registration().periodOf(table).stream())
                    .filter(period -> period.span().endMillis() <= stamp)
                    .toList();
            long last =
                    over.stream().mapToLong(period -> period.span().endMillis()).reduce(0, Math::max);
            change.put(change.cutoffs()
                    .forgetting(last, over.stream().map(Period::tableName).collect(Collectors.toSet())));
        });
    }

    /** Returns the members who move. A period that was closed before its end is cut off in the same step. */
    private List<String> move(RosterChange change, List<String> ids, String team, Map<String, String> floors) {
        List<String> moving = ids.stream()
                .filter(id -> !change.historyOf(id).team().equals(team))
                .toList();
        if (!moving.isEmpty()) {
            Instant now = now();
            List<View> views = members.views();
            List<Period> closed = change.cutoffs()
                    .current(now, views)
                    .filter(period -> period.span().ranked()
                            && period.order()
                                    < Floors.parseOrNone(Optional.ofNullable(
                                            floors.get(period.view().name()))))
                    .toList();
            Cutoffs cutoffs = change.cutoffs().closing(closed, now, views);
            long stamp = cutoffs.stampAt(now, views);
            change.put(cutoffs);
            moving.forEach(id -> change.put(id, change.historyOf(id).movedTo(team, stamp)));
        }
        return moving;
    }

    /** Learns of new views and seasons, and returns the floors by view. */
    private Map<String, String> learnPeriods() {
        CompletableFuture<Map<String, String>> floors =
                ShardSet.root(members).floors().records().all();
        Futures.awaitAll(
                floors,
                members.known().confirmAlive(),
                members.registration().seasons().reload());
        return floors.join();
    }

    private Instant now() {
        return members.clockCheck().isFarAhead() ? members.clockCheck().reached() : members.now();
    }
}
