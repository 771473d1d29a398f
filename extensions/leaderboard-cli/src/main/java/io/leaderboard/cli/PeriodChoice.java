package io.leaderboard.cli;

import static java.util.Objects.requireNonNull;

import io.leaderboard.BoardPeriod;
import io.leaderboard.BoardView;
import io.leaderboard.Leaderboard;
import io.leaderboard.cli.output.Nearest;
import io.leaderboard.internal.facade.BoardHandle;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name a view and one of its periods. */
final class PeriodChoice {
    @Option(
            names = "--view",
            paramLabel = "NAME",
            description =
                    "Such as day, week or all, as describe lists them. Default: the first, or the one that has the period")
    @Nullable
    String view;

    @Option(
            names = "--period",
            paramLabel = "ID",
            description = "Such as 2025-03-10 or 2025-W11. Default: the current one")
    @Nullable
    String id;

    static List<Map.Entry<String, BoardPeriod>> currentPeriods(Leaderboard board) {
        return BoardHandle.behind(board).viewsByName().entrySet().stream()
                .map(view -> Map.entry(view.getKey(), view.getValue().currentPeriod()))
                .toList();
    }

    boolean isGiven() {
        return view != null || id != null;
    }

    BoardPeriod of(Leaderboard board) {
        return withView(board).getValue();
    }

    /** A period that has left the store must not pass for an empty one, so only stored and current ones are known. */
    Map.Entry<String, BoardPeriod> withView(Leaderboard board) {
        Map<String, BoardView> views = BoardHandle.behind(board).viewsByName();
        if (view != null) {
            views.keySet().retainAll(Set.of(Nearest.require("view", view, views.keySet().stream())));
        }
        Map<String, Map.Entry<String, BoardPeriod>> periods = new LinkedHashMap<>();
        views.forEach((name, each) -> Stream.concat(
                        Stream.of(each.currentPeriod()), id == null ? Stream.empty() : each.periods().stream())
                .forEach(period -> periods.putIfAbsent(period.id(), Map.entry(name, period))));
        return id == null
                ? periods.values().iterator().next()
                : requireNonNull(periods.get(Nearest.require(
                        "period in Redis (archives are not read) with the id", id, periods.keySet().stream())));
    }
}
