package io.leaderboard.redis;

import io.leaderboard.BoardView;
import io.leaderboard.Leaderboard;
import io.leaderboard.Score;
import io.leaderboard.Submission;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.model.period.Span;
import io.leaderboard.internal.model.period.View;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a board has for some members of a set, in each view that would rank them. A write's result describes only the first view. */
record BoardScores(Map<SetMember, List<Optional<Score>>> byMember) {
    /** Leaves out totals, because they follow the first view. */
    static BoardScores read(BoardHandle handle, List<SetMember> members) {
        return read(handle, members, 0, handle.board().definition().firstTotal());
    }

    static BoardScores readTotals(BoardHandle handle, List<SetMember> members) {
        return read(
                handle,
                members,
                handle.board().definition().firstTotal(),
                handle.board().views().size());
    }

    private static BoardScores read(BoardHandle handle, List<SetMember> members, int fromView, int toView) {
        // A mirror could be behind, and a cache would look up details.
        Leaderboard board = BoardHandle.owning(handle).orElseThrow();
        Instant now = handle.board().now();
        Map<SetMember, List<Optional<Score>>> byMember = new HashMap<>();
        for (int i = fromView; i < toView; i++) {
            BoardView view = board.view(board.resets().get(i));
            View periods = handle.board().views().get(i);
            Map<Span, List<SetMember>> byPeriod = members.stream()
                    .filter(member -> isRanked(view, periods, timeOf(member, now)))
                    .collect(Collectors.groupingBy(
                            member -> periods.at(timeOf(member, now)).span()));
            for (List<SetMember> own : byPeriod.values()) {
                Map<String, Score> scores = new HashMap<>();
                view
                        .periodAt(timeOf(own.get(0), now))
                        .among(own.stream().map(SetMember::id).toList())
                        .stream()
                        .forEach(entry -> scores.put(entry.member(), entry.score()));
                own.forEach(member -> byMember.computeIfAbsent(member, first -> new ArrayList<>())
                        .add(Optional.ofNullable(scores.get(member.id()))));
            }
        }
        return new BoardScores(byMember);
    }

    List<Optional<Score>> of(SetMember member) {
        return byMember.getOrDefault(member, List.of());
    }

    boolean has(SetMember member) {
        return of(member).stream().anyMatch(Optional::isPresent);
    }

    /** Returns whether every view has the set's score. */
    boolean agreesWith(SetMember member) {
        return has(member)
                && of(member).stream().allMatch(score -> score.isPresent() && isSame(score.get(), member.submission()));
    }

    private static Instant timeOf(SetMember member, Instant now) {
        return member.submission().time().orElse(now);
    }

    private static boolean isRanked(BoardView view, View periods, Instant time) {
        try {
            view.periodAt(time);
            return periods.at(time).span().ranked();
        } catch (IllegalArgumentException outsideTheWindow) {
            return false;
        }
    }

    private static boolean isSame(Score score, Submission member) {
        return score.columns() == member.values().size()
                && IntStream.range(0, score.columns())
                        .allMatch(column -> score.decimalValue(column)
                                        .compareTo(member.values().get(column))
                                == 0);
    }
}
