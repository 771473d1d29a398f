package io.leaderboard.cli;

import static java.util.Objects.requireNonNull;

import io.leaderboard.BoardPeriod;
import io.leaderboard.BoardView;
import io.leaderboard.Leaderboard;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.model.period.View;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

    /** Returns the views by their stored names, in order. */
    static Map<String, BoardView> viewsOf(Leaderboard board) {
        Map<String, BoardView> views = new LinkedHashMap<>();
        for (View view : BoardHandle.behind(board).board().views()) {
            views.put(view.name(), board.view(view.schedule()));
        }
        return views;
    }

    boolean isGiven() {
        return view != null || id != null;
    }

    /** A period that has left the store must not pass for an empty one, so only stored and current ones are known. */
    BoardPeriod of(Leaderboard board) {
        Map<String, BoardView> views = viewsOf(board);
        List<BoardView> candidates = view == null
                ? List.copyOf(views.values())
                : List.of(requireNonNull(views.get(Nearest.require("view", view, views.keySet().stream()))));
        if (id == null) {
            return candidates.get(0).currentPeriod();
        }
        Map<String, BoardPeriod> periods = new LinkedHashMap<>();
        candidates.stream()
                .flatMap(each -> Stream.concat(each.periods().stream(), Stream.of(each.currentPeriod())))
                .forEach(period -> periods.putIfAbsent(period.id(), period));
        return requireNonNull(periods.get(
                Nearest.require("period in Redis (archives are not read) with the id", id, periods.keySet().stream())));
    }
}
