package io.leaderboard.internal.teams;

import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.write.Moderation;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.roster.FencedWrites;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.Limits;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Works teams out from their members' present scores, and stores those that differ. It never adds to a stored sum, so any part of its work
 * is safe to repeat. It blocks, and is not thread-safe.
 */
final class TeamScores {
    private static final Logger LOG = LoggerFactory.getLogger(TeamScores.class);
    private static final int TEAMS_AT_ONCE = 256;
    /** A team's row in a window goes into a step that never expires, since it changes only with the members' rows. */
    private static final long LAST_STEP = Instant.parse("2262-01-01T00:00:00Z").getEpochSecond();

    private final TeamParts parts;
    private final FencedWrites writes;
    private final TeamReader reader;

    TeamScores(TeamParts parts, FencedWrites writes, RankedMembers known) {
        reader = new TeamReader(parts, known);
        this.parts = parts;
        this.writes = writes;
    }

    /** Works out every team that has a member or a row. */
    void updateAll(List<Period> periods, Runnable afterEachStep) {
        if (periods.isEmpty()) {
            return;
        }
        // A paused writer could otherwise add a team that is in neither list.
        writes.write(List::of);
        Set<String> teams = parts.memberships().teams();
        for (Period period : periods) {
            afterEachStep.run();
            TeamReader.rowsOf(parts.ranking(), period).forEach(entry -> teams.add(entry.member()));
        }
        update(teams, periods, afterEachStep);
    }

    void update(Collection<String> teams, List<Period> periods, Runnable afterEachStep) {
        Set<String> left = new LinkedHashSet<>(periods.isEmpty() ? List.of() : teams);
        while (!left.isEmpty()) {
            List<String> next = left.stream().limit(TEAMS_AT_ONCE).toList();
            Set<String> done = new HashSet<>();
            writes.write(() -> {
                parts.refuseIfBeingFilled();
                Map<String, List<List<Position>>> some = reader.readSome(next, periods);
                done.clear();
                done.addAll(some.keySet());
                return IntStream.range(0, periods.size())
                        .boxed()
                        .flatMap(index -> differences(some, periods.get(index), index).stream())
                        .toList();
            });
            done.forEach(left::remove);
            afterEachStep.run();
        }
    }

    /** @param index that of the period in each team's lists of members */
    private List<Write> differences(Map<String, List<List<Position>>> teams, Period period, int index) {
        ScoreCodec codec = parts.ranking().codec();
        Map<String, Position> stored = TeamReader.lookUp(parts.ranking(), period, teams.keySet()).stream()
                .collect(Collectors.toMap(codec::member, position -> position));
        List<Table> target = List.of(targetOf(period.table()));
        List<Write> changed = new ArrayList<>();
        List<Write> removed = new ArrayList<>();
        teams.forEach((team, members) -> {
            byte[] id = Limits.memberBytes(team);
            TeamSum sum = sumOf(members.get(index));
            Position row = stored.get(team);
            if (sum == null && row != null) {
                removed.add(new Write(Write.Kind.REMOVE, id, new long[0], 0, null, target, Write.NO_USE));
            } else if (sum != null
                    && (row == null || codec.compare(row, codec.place(sum.score(), sum.nanos(), id)) != 0)) {
                changed.add(new Write(Write.Kind.PUT, id, sum.score(), sum.nanos(), null, target, Write.NO_USE));
                if (sum.isCapped() && (row == null || !Arrays.equals(codec.score(row), sum.score()))) {
                    warnOfCap(team, period);
                }
            }
        });
        // Writes of one kind share a call only if they follow each other.
        changed.addAll(removed);
        return changed;
    }

    /** A banned team has no row, so each of its changes comes here. */
    private void warnOfCap(String team, Period period) {
        if (!Futures.await(new Moderation(ShardSet.root(parts.ranking())).isBanned(team))) {
            LOG.warn(
                    "In {} of {}, the sum of '{}' does not fit a score. Correct its members before the period closes",
                    period.span().id(),
                    parts,
                    team);
        }
    }

    /** Returns null for a team that is not to be ranked. */
    private @Nullable TeamSum sumOf(List<Position> members) {
        return members.isEmpty()
                ? null
                : TeamSum.of(parts.members().codec(), members.subList(0, Math.min(parts.best(), members.size())));
    }

    private static Table targetOf(Table table) {
        Table.Window window = table.window();
        return window == null
                ? table
                : new Table(table.name(), table.view(), table.order(), new Table.Window(window.oldest(), LAST_STEP));
    }
}
