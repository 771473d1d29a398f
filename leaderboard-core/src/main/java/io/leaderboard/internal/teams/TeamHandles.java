package io.leaderboard.internal.teams;

import io.leaderboard.LeaderboardListener;
import io.leaderboard.Settlement;
import io.leaderboard.internal.calls.Listeners;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.StoredBoards;
import io.leaderboard.internal.engine.Decorator;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.model.BoardSettings;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.model.MaintenanceSettings;
import io.leaderboard.internal.model.Options;
import io.leaderboard.internal.model.Tiers;
import io.leaderboard.internal.roster.TeamBoards;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds the two handles that teams work with. Both follow the user's handle in their clock and in when periods close. Its methods block. */
final class TeamHandles {
    private TeamHandles() {}

    /** A stored board may have yet to get a new view of the members' board, so it is opened with those that it has. */
    static BoardHandle ofRanking(
            String name, Board members, Map<String, Settlement.Handler> handlers, @Nullable Duration retention) {
        Definition definition = TeamBoards.open(name, members)
                .filter(stored -> !stored.registration().isKnownDeleted())
                .map(stored -> TeamBoards.withScoresOf(members.definition(), stored.definition()))
                .orElseGet(() -> TeamBoards.definitionFor(members.definition()));
        Duration grace = Objects.requireNonNullElse(members.maintenance().grace(), MaintenanceSettings.DEFAULT_GRACE);
        MaintenanceSettings maintenance = new MaintenanceSettings(
                grace,
                retention,
                null,
                handlers,
                Tiers.NONE,
                null,
                members.maintenance().lease());
        return build(name, definition, members, members.registration().options().listener(), maintenance);
    }

    /** This handle closes periods as the user's does, but purges and archives nothing, and runs no handler but the teams'. */
    static BoardHandle ofMembers(Board members, String name, Settlement.Handler handler) {
        MaintenanceSettings given = members.maintenance();
        MaintenanceSettings maintenance = new MaintenanceSettings(
                given.grace(), null, null, Map.of(name, handler), Tiers.NONE, null, given.lease());
        // The stored form has no seasons, so none is added.
        Definition definition =
                Definition.parse(Definition.settings(members.definition().text()));
        return build(members.name(), definition, members, Listeners.NONE, maintenance);
    }

    private static BoardHandle build(
            String name,
            Definition definition,
            Board like,
            LeaderboardListener listener,
            MaintenanceSettings maintenance) {
        Options given = like.registration().options();
        Options options = new Options(
                given.clock(),
                given.eventIdRetention(),
                given.futureTolerance(),
                listener,
                given.executor(),
                maintenance);
        return new BoardHandle(
                ShardSet.root(StoredBoards.open(new BoardSettings(name, definition, options), like.backend())),
                Decorator.NONE);
    }
}
