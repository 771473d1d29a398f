package io.leaderboard.internal.teams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.leaderboard.RankEntry;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.read.LiveReads;
import io.leaderboard.internal.engine.read.Reads;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.roster.Cutoffs;
import io.leaderboard.internal.roster.Membership;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Finds the ranked members of teams, in memory if they are there and otherwise in the store. It blocks. */
record TeamReader(TeamParts parts, RankedMembers known) {
    /** Returns, for at least one of these teams, its ranked members in each of the periods, best first. */
    Map<String, List<List<Position>>> readSome(List<String> teams, List<Period> periods) {
        Map<String, List<List<Position>>> found = new HashMap<>();
        List<String> missing = new ArrayList<>();
        for (String team : teams) {
            List<List<Position>> own = periods.stream()
                    .flatMap(period -> Stream.ofNullable(known.get(period.tableName(), team)))
                    .toList();
            if (own.size() == periods.size()) {
                found.put(team, own);
            } else {
                missing.add(team);
            }
        }
        if (!missing.isEmpty()) {
            Cutoffs cutoffs = parts.memberships().cutoffs();
            Map<String, List<Membership>> some = parts.memberships().ofSome(missing);
            for (Period period : periods) {
                read(some, period, cutoffs.endOf(period)).forEach((team, members) -> {
                    found.computeIfAbsent(team, any -> new ArrayList<>()).add(members);
                    known.put(period.tableName(), team, members);
                });
            }
        }
        return found;
    }

    /** Returns the positions of those ids that are ranked, best first. */
    static List<Position> lookUp(Board board, Period period, Set<String> ids) {
        List<byte[]> wanted = ids.stream().map(id -> id.getBytes(UTF_8)).toList();
        return wanted.isEmpty() ? List.of() : Futures.await(reads(board, period).run(reader -> reader.among(wanted)));
    }

    /** Streams the rows as they are stored, which the public stream does not do for a capped sum. */
    static Stream<RankEntry> rowsOf(Board board, Period period) {
        Reads pinned = reads(board, period).pinned();
        return Reads.stream(request -> Futures.await(pinned.page(request)), UnaryOperator.identity());
    }

    /** The two boards have the same views, so a period of one serves for the other. */
    private static Reads reads(Board board, Period period) {
        Table table = period.table().as(Table.Role.READ_FROM_PRIMARY);
        return LiveReads.of(ShardSet.root(board), now -> table);
    }

    private Map<String, List<Position>> read(Map<String, List<Membership>> teams, Period period, long end) {
        Map<String, List<Position>> byTeam = new HashMap<>();
        Map<String, List<Position>> byMember = new HashMap<>();
        teams.forEach((team, memberships) -> {
            List<Position> own = new ArrayList<>();
            byTeam.put(team, own);
            memberships.stream()
                    .filter(membership -> membership.countsFor(end))
                    .forEach(membership -> byMember.put(membership.member(), own));
        });
        ScoreCodec codec = parts.members().codec();
        lookUp(parts.members(), period, byMember.keySet())
                .forEach(position ->
                        requireNonNull(byMember.get(codec.member(position))).add(position));
        return byTeam;
    }
}
