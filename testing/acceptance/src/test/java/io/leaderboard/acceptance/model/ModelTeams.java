package io.leaderboard.acceptance.model;

import io.leaderboard.acceptance.model.ModelPeriod.PeriodKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The teams of a {@link Model}: a list of moves, and sums that are worked out when they are asked for. */
final class ModelTeams {
    /** @param comesTooLate tells the periods that had ended, or had been closed by hand */
    private record Move(String member, Optional<String> team, Predicate<PeriodKey> comesTooLate) {}

    private final Model model;
    private final ModelPartition board;
    private final int best;
    private final List<Move> moves = new ArrayList<>();
    private final List<Move> beingErased = new ArrayList<>();
    private final Map<PeriodKey, List<Standing>> finals = new HashMap<>();
    private final Set<PeriodKey> paid = new HashSet<>();

    ModelTeams(Model model, int best) {
        this.model = model;
        this.best = best;
        board = model.partition(Settings.NO_PARTITION);
    }

    void move(String member, Optional<String> team, Instant time) {
        Predicate<PeriodKey> closed = board.closedByHandSoFar();
        moves.add(new Move(
                member, team, closed.or(key -> !time.isBefore(key.span().end()))));
    }

    /** The member leaves at once, and its earlier teams count until {@link #finishErasures}. */
    void erase(String member) {
        move(member, Optional.empty(), model.now());
        moves.stream().filter(move -> move.member.equals(member)).forEach(beingErased::add);
    }

    void finishErasures() {
        moves.removeAll(beingErased);
        beingErased.clear();
    }

    /** Returns each member's present team. */
    Map<String, String> teams() {
        return teamsAfter(moves.stream());
    }

    /** Returns the team that each member counts for in a period. */
    Map<String, String> teamsIn(PeriodKey key) {
        return teamsAfter(moves.stream().filter(move -> !move.comesTooLate.test(key)));
    }

    /** Returns the periods in which a team is ranked. */
    List<PeriodKey> periods() {
        return Stream.concat(finals.keySet().stream(), board.periods.keySet().stream())
                .distinct()
                .filter(key -> !standings(key).isEmpty())
                .toList();
    }

    /** Returns the teams' sums, in no order. */
    List<Standing> standings(PeriodKey key) {
        if (finals.containsKey(key) || !board.periods.containsKey(key)) {
            return finals.getOrDefault(key, List.of());
        }
        Map<String, String> teamOf = teamsIn(key);
        return board.period(key).standings().stream()
                .filter(row -> teamOf.containsKey(row.member()))
                .collect(Collectors.groupingBy(row -> teamOf.get(row.member())))
                .entrySet()
                .stream()
                .map(team -> sum(team.getKey(), team.getValue()))
                .toList();
    }

    void refresh() {
        makeFinal(board::isClosedByHand);
    }

    /** Returns the final standings that the handler is owed. */
    Map<PeriodKey, List<Standing>> keepHouse() {
        makeFinal(board::isClosed);
        Map<PeriodKey, List<Standing>> owed = new HashMap<>(finals);
        owed.keySet().removeAll(paid);
        paid.addAll(owed.keySet());
        return owed;
    }

    private void makeFinal(Predicate<PeriodKey> isClosed) {
        board.periods.keySet().stream().filter(isClosed).forEach(key -> finals.put(key, standings(key)));
    }

    /** The tie time is that of the last member who counts and has points, or else that of the first. */
    private Standing sum(String team, List<Standing> bestFirst) {
        List<Standing> counted = bestFirst.stream().limit(best).toList();
        Instant time = counted.stream()
                .filter(row -> !row.isZero())
                .map(Standing::time)
                .max(Comparator.naturalOrder())
                .orElseGet(() -> counted.stream()
                        .map(Standing::time)
                        .min(Comparator.naturalOrder())
                        .orElseThrow());
        return counted.stream()
                .map(row -> new Standing(team, row.score(), time, false, "", Map.of()))
                .reduce(Standing::plus)
                .orElseThrow();
    }

    private static Map<String, String> teamsAfter(Stream<Move> moves) {
        Map<String, String> teamOf = new TreeMap<>();
        moves.forEachOrdered(move -> teamOf.compute(move.member, (member, old) -> move.team.orElse(null)));
        return teamOf;
    }
}
