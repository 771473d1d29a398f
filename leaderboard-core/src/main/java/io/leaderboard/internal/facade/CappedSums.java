package io.leaderboard.internal.facade;

import io.leaderboard.Degradation;
import io.leaderboard.LeaderboardException;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.Score;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.model.Scores;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Keeps a team's sum that does not fit a score from passing for exact. A page says so, and any other read fails, since it cannot. The
 * stored score itself is the sign, so every process sees both at once. On other boards, the methods return their argument.
 */
public final class CappedSums {
    private final String board;
    private final boolean possible;

    CappedSums(ShardSet shardSet) {
        board = shardSet.board().name();
        possible = shardSet.board().ranksTeams();
    }

    public static boolean isCapped(RankEntry team) {
        Score score = team.score();
        return IntStream.range(0, score.columns())
                .anyMatch(column -> Scores.isCapped(
                        score.decimalValue(column).unscaledValue().longValue()));
    }

    RankPage mark(RankPage page) {
        return possible
                        && Stream.concat(page.entries().stream(), page.ownEntry().stream())
                                .anyMatch(CappedSums::isCapped)
                ? new MarkedPage(page, Degradation.SCORE_CAPPED)
                : page;
    }

    RankEntry exact(RankEntry entry) {
        if (possible && isCapped(entry)) {
            throw new LeaderboardException("the sum of team '" + entry.member() + "' on board '" + board
                    + "' does not fit a score; correct the scores of its members");
        }
        return entry;
    }

    Stream<RankEntry> exact(Stream<RankEntry> entries) {
        return possible ? entries.map(this::exact) : entries;
    }

    CompletableFuture<Optional<RankEntry>> exactEntry(CompletableFuture<Optional<RankEntry>> read) {
        return possible ? read.thenApply(entry -> entry.map(this::exact)) : read;
    }

    CompletableFuture<List<RankEntry>> exactEntries(CompletableFuture<List<RankEntry>> read) {
        return possible ? read.thenApply(entries -> exact(entries.stream()).toList()) : read;
    }
}
