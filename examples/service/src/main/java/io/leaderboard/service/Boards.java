package io.leaderboard.service;

import io.leaderboard.Leaderboard;
import io.leaderboard.cache.SnapshotCache;
import io.leaderboard.ingest.Pipeline;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** The declared boards and their rules, by rankKey. A request never creates a board. */
@Component
final class Boards {
    private final Map<String, Leaderboard> byName = new LinkedHashMap<>();
    private final Map<String, Pipeline> pipelines;

    Boards(Map<String, Leaderboard> declared, Map<String, Pipeline> pipelines, SnapshotCache cache) {
        // The starter gives names only to the boards that are cached or mirrored.
        declared.forEach((name, board) -> byName.put(name, cache.withDetails(board)));
        this.pipelines = pipelines;
    }

    Map<String, Leaderboard> byName() {
        return byName;
    }

    Leaderboard named(String rankKey) {
        Leaderboard board = byName.get(rankKey);
        if (board == null) {
            throw new Refusal(HttpStatus.NOT_FOUND, "there is no board with the rankKey '" + rankKey + "'");
        }
        return board;
    }

    Optional<Pipeline> rulesOf(Leaderboard board) {
        return Optional.ofNullable(pipelines.get(board.name() + "Pipeline"));
    }
}
