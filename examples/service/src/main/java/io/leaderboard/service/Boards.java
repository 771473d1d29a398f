package io.leaderboard.service;

import io.leaderboard.Leaderboard;
import io.leaderboard.ingest.Pipeline;
import java.util.Map;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** The declared boards and their rules, by rankKey. A request never creates a board. */
@Component
record Boards(Map<String, Leaderboard> byName, Map<String, Pipeline> pipelines) {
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
