package io.leaderboard.internal.teams;

import io.leaderboard.DefinitionConflictException;
import io.leaderboard.SortOrder;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.model.period.AllTime;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.spi.StoredKind;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Refuses teams that cannot be right. */
final class TeamRules {
    /** The feed does not say in which period a member has changed, so each change is worked out in all that are open. */
    private static final int MAX_OPEN_PERIODS = 100;

    private static final String COUNT = "countBest";

    private TeamRules() {}

    static void check(ShardSet members, Backend store) {
        Board board = members.board();
        Definition settings = board.definition();
        refuse(board, !board.backend().equals(store), "it is in another store");
        refuse(board, !members.isRoot(), "this handle is one of its partitions, and teams need a whole board");
        refuse(board, board.ranksTeams(), "it ranks teams itself");
        refuse(board, settings.decay() != null, "its scores decay with a halfLife, and no change tells of that");
        refuse(board, settings.cap() > 0, "keepBest forgets members whose scores a team would need");
        refuse(
                board,
                settings.orders().get(0) == SortOrder.LOWEST_FIRST,
                "with LOWEST_FIRST a team would lead by having fewer members who score");
        ofPeriods(board).ifPresent(cause -> {
            throw new IllegalArgumentException(cause);
        });
    }

    /** Returns what is wrong with the board's periods, which a change of its settings can bring about later. */
    static Optional<String> ofPeriods(Board board) {
        Duration grace = board.maintenance().grace();
        List<View> ending = board.views().stream()
                .filter(view -> !view.rolls() && !(view.schedule() instanceof AllTime))
                .toList();
        if (grace == null) {
            return ending.stream()
                    .findAny()
                    .map(
                            view -> message(
                                    board,
                                    "this handle never closes its periods, so they have no final standings. Use one that is built with closeAfter"));
        }
        Instant now = board.now();
        long open = ending.stream()
                .mapToLong(view -> Stream.iterate(
                                view.at(now),
                                period -> period != null && !period.isOverFor(grace, now),
                                period -> period.previous().orElse(null))
                        .limit(MAX_OPEN_PERIODS + 1L)
                        .count())
                .sum();
        return open > MAX_OPEN_PERIODS
                ? Optional.of(message(
                        board,
                        "it keeps more than " + MAX_OPEN_PERIODS
                                + " periods open. Build it with a shorter closeAfter than " + grace))
                : Optional.empty();
    }

    /** Stores how many members count, and throws if the store has another number. Blocks. */
    static void storeCount(TeamParts parts) {
        String own = parts.best() == Integer.MAX_VALUE ? "all" : Integer.toString(parts.best());
        String stored = Futures.awaitWrite(
                        parts.ranking().records(StoredKind.TEAMS).putIfAbsent(COUNT, own))
                .orElse(own);
        if (!stored.equals(own)) {
            throw new DefinitionConflictException(parts + " exist with another definition: " + COUNT + " is " + stored
                    + " in the store but " + own + " here");
        }
    }

    private static void refuse(Board board, boolean conflicts, String cause) {
        if (conflicts) {
            throw new IllegalArgumentException(message(board, cause));
        }
    }

    private static String message(Board board, String cause) {
        return "board '" + board.name() + "' cannot have teams, because " + cause;
    }
}
