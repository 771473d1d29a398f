package io.leaderboard.redis;

import io.leaderboard.Aggregation;
import io.leaderboard.BoardView;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardException;
import io.leaderboard.Outcome;
import io.leaderboard.RankEntry;
import io.leaderboard.Rejection;
import io.leaderboard.Score;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.write.BoardWriter;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.model.period.Span;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.Limits;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Writes the members of one run of an import, and finds those whose old score the board would lack. */
final class ImportWriter {
    private static final int NAMED_CONFLICTS = 10;

    private final Leaderboard board;
    private final BoardHandle handle;
    private final String key;
    private final boolean overwrite;
    private final boolean keepsBetter;
    private final boolean findsConflicts;
    private final @Nullable Consumer<Submission> handler;
    private final List<String> named = new ArrayList<>();
    private long conflicts;

    // These are hashes of the members that this run has dealt with. If the scan starts again, they are no conflicts.
    private long[] ofEarlierScans = {};
    private LongStream.Builder ofThisScan = LongStream.builder();

    ImportWriter(Leaderboard board, String key, boolean overwrite, @Nullable Consumer<Submission> handler) {
        this.board = board;
        this.key = key;
        this.overwrite = overwrite;
        this.handler = handler;
        handle = BoardHandle.behind(board);
        Definition definition = handle.board().definition();
        Aggregation aggregation = definition.aggregation();
        // A submission would use up one of the member's attempts.
        keepsBetter = aggregation == Aggregation.BEST && definition.attempts() == null;
        findsConflicts = !overwrite && !keepsBetter && aggregation != Aggregation.LATEST;
    }

    void beginScan() {
        ofEarlierScans = LongStream.concat(Arrays.stream(ofEarlierScans), ofThisScan.build())
                .sorted()
                .toArray();
        ofThisScan = LongStream.builder();
        named.clear();
        conflicts = 0;
    }

    /** Returns how many members were skipped. */
    long write(List<Submission> members) {
        Map<String, Boolean> agreeing =
                findsConflicts && handle.board().definition().firstTotal() > 1 ? compareViews(members) : Map.of();
        List<Submission> unknown = new ArrayList<>();
        long skipped = 0;
        for (Submission member : members) {
            Boolean agrees = agreeing.get(member.member());
            if (agrees == null) {
                unknown.add(member);
            } else {
                skipped += skip(member, !agrees);
            }
        }
        List<SubmitResult> results = send(unknown);
        for (int i = 0; i < results.size(); i++) {
            Submission member = unknown.get(i);
            SubmitResult result = results.get(i);
            if (result.outcome() == Outcome.APPLIED) {
                ofThisScan.add(hash(member.member()));
            } else {
                boolean differs = result.outcome() == Outcome.UNCHANGED
                        && result.score().isPresent()
                        && !isSame(result.score().get(), member);
                skipped += skip(member, findsConflicts && differs);
            }
        }
        return skipped;
    }

    /** Returns 1, or 0 if this run has dealt with the member before. */
    private int skip(Submission member, boolean conflict) {
        if (Arrays.binarySearch(ofEarlierScans, hash(member.member())) >= 0) {
            return 0;
        }
        if (conflict && handler != null) {
            handler.accept(member.id().isPresent() ? member : member.id("import:" + Long.toHexString(hash(key))));
            ofThisScan.add(hash(member.member()));
        } else if (conflict && ++conflicts <= NAMED_CONFLICTS) {
            named.add(Limits.quote(member.member()) + " " + member.values());
        }
        return 1;
    }

    void checkNoConflicts() {
        if (conflicts > 0) {
            throw new LeaderboardException("the import from '" + key + "' has left out " + conflicts
                    + " member(s), because board '" + board.name() + "' has another score for them: "
                    + String.join(", ", named) + (conflicts > named.size() ? " and more" : "")
                    + ". All others are imported. Run it again with onConflict to add or ignore the set's scores,"
                    + " or with overwrite");
        }
    }

    /**
     * Tells for each member that some view has whether all have the set's score. A write's result describes only the first
     * view. Totals are left out, because they follow that one.
     */
    private Map<String, Boolean> compareViews(List<Submission> members) {
        Instant now = handle.board().now();
        Map<String, Boolean> agreeing = new HashMap<>();
        List<String> ranked = new ArrayList<>();
        for (int i = 0; i < handle.board().definition().firstTotal(); i++) {
            BoardView view = board.view(board.resets().get(i));
            View periods = handle.board().views().get(i);
            Map<Span, List<Submission>> byPeriod = members.stream()
                    .filter(member -> isRanked(view, periods, member.time().orElse(now)))
                    .collect(Collectors.groupingBy(
                            member -> periods.at(member.time().orElse(now)).span()));
            byPeriod.values().forEach(own -> {
                Map<String, Score> scores = view
                        .periodAt(own.get(0).time().orElse(now))
                        .among(own.stream().map(Submission::member).toList())
                        .stream()
                        .collect(Collectors.toMap(RankEntry::member, RankEntry::score));
                ranked.addAll(scores.keySet());
                own.forEach(member -> agreeing.merge(
                        member.member(), isSame(scores.get(member.member()), member), Boolean::logicalAnd));
            });
        }
        agreeing.keySet().retainAll(Set.copyOf(ranked));
        return agreeing;
    }

    private static boolean isRanked(BoardView view, View periods, Instant time) {
        try {
            view.periodAt(time);
            return periods.at(time).span().ranked();
        } catch (IllegalArgumentException outsideTheWindow) {
            return false;
        }
    }

    private static boolean isSame(@Nullable Score score, Submission member) {
        return score != null
                && score.columns() == member.values().size()
                && IntStream.range(0, score.columns())
                        .allMatch(column -> score.decimalValue(column)
                                        .compareTo(member.values().get(column))
                                == 0);
    }

    private List<SubmitResult> send(List<Submission> members) {
        Write.Kind kind = keepsBetter ? Write.Kind.SUBMIT : Write.Kind.PUT_IF_ABSENT;
        List<SubmitResult> results;
        try {
            results = Futures.awaitWrite(
                    handle.writer().writeAll(members, member -> overwrite ? BoardWriter.correction(member) : kind));
        } catch (IllegalArgumentException e) {
            throw new LeaderboardException("cannot import from '" + key + "': " + e.getMessage(), e);
        }
        for (SubmitResult result : results) {
            if (result.failure().isPresent()) {
                throw result.failure().get();
            }
            Rejection reason = result.rejection().orElse(null);
            if (reason != null && reason != Rejection.BANNED && reason != Rejection.SUSPENDED) {
                throw new LeaderboardException("cannot import '" + result.member() + "' from '" + key + "': " + reason);
            }
        }
        return results;
    }

    /** This is FNV-1a, with 64 bits. */
    private static long hash(String text) {
        return text.chars().asLongStream().reduce(0xcbf29ce484222325L, (hash, next) -> (hash ^ next) * 0x100000001b3L);
    }
}
