package io.leaderboard.bench.clients;

import io.leaderboard.Leaderboard;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.bench.data.Members;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** This library. Every id, rank and score is read, so that no decoding can be put off past the measurement. */
public final class Library implements Scoreboard {
    private final Leaderboard board;

    /** Works on this board. */
    public Library(Leaderboard board) {
        this.board = board;
    }

    @Override
    public long add(String member, long points) {
        return newScore(board.submit(member, points));
    }

    @Override
    public List<Long> addAll(List<String> members, long points) {
        List<Submission> batch =
                members.stream().map(member -> Submission.of(member, points)).toList();
        return board.submitAll(batch).stream().map(Library::newScore).toList();
    }

    @Override
    public Standing entry(String member) {
        return standing(board.entry(member).orElseThrow());
    }

    @Override
    public List<Standing> entriesWithPages(List<String> members) {
        List<CompletableFuture<RankPage>> pages = members.stream()
                .map(member -> board.async().page(1, 20, member).toCompletableFuture())
                .toList();
        CompletableFuture.allOf(pages.toArray(CompletableFuture<?>[]::new)).join();
        return pages.stream()
                .map(page -> standing(page.join().ownEntry().orElseThrow()))
                .toList();
    }

    @Override
    public List<Standing> page(int number, int size) {
        return standings(number == 1 ? board.top(size) : board.page(number, size));
    }

    @Override
    public List<Standing> among(List<String> members) {
        return standings(board.among(members).top(members.size()));
    }

    /** Returns a page in the form that the peers deliver. */
    public static List<Standing> standings(RankPage page) {
        return page.entries().stream().map(Library::standing).toList();
    }

    private static Standing standing(RankEntry entry) {
        return new Standing(entry.member(), entry.rank(), entry.score().longValue());
    }

    private static long newScore(SubmitResult result) {
        return Members.applied(result).score().orElseThrow().longValue();
    }
}
