package io.leaderboard.redis;

import static java.util.Objects.requireNonNull;

import io.leaderboard.Aggregation;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardException;
import io.leaderboard.Outcome;
import io.leaderboard.Rejection;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.write.BoardWriter;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Writes the members of one run of an import, and finds those whose old score the board would lack. */
final class ImportWriter {
    private static final int NAMED_CONFLICTS = 10;

    private final BoardHandle board;
    private final String key;
    private final boolean overwrite;
    private final boolean sums;
    private final boolean sparesTotals;
    private final boolean keepsBetter;
    private final boolean findsConflicts;
    private final @Nullable Consumer<Submission> handler;
    private final ImportRecords records;
    private final List<String> named = new ArrayList<>();
    private long conflicts;

    // These are the names of the members that this run has dealt with. If the scan starts again, they are no conflicts.
    private final DigestSet ofEarlierScans = new DigestSet();
    private LongStream.Builder ofThisScan = LongStream.builder();

    ImportWriter(Leaderboard board, String key, boolean overwrite, @Nullable Consumer<Submission> handler) {
        this.board = BoardHandle.behind(board);
        this.key = key;
        this.overwrite = overwrite;
        this.handler = handler;
        records = new ImportRecords(this.board, key);
        Definition definition = this.board.board().definition();
        Aggregation aggregation = definition.aggregation();
        sums = aggregation == Aggregation.SUM;
        // A submission would use up one of the member's attempts.
        keepsBetter = aggregation == Aggregation.BEST && definition.attempts() == null;
        findsConflicts = !overwrite && !keepsBetter && aggregation != Aggregation.LATEST;
        sparesTotals = !overwrite
                && definition.firstTotal() < this.board.board().views().size();
    }

    void beginScan() {
        ofThisScan.build().forEach(ofEarlierScans::add);
        ofThisScan = LongStream.builder();
        named.clear();
        conflicts = 0;
        if (keepsRecords()) {
            records.refresh();
        }
    }

    /** Returns how many members were skipped. */
    long write(List<SetMember> members) {
        // A total still has what a run has counted in an earlier period.
        List<SetMember> begun = members.stream()
                .filter(member -> sparesTotals && (records.hasCounted(member) || records.mayHaveCounted(member)))
                .toList();
        BoardScores totals = BoardScores.readTotals(board, begun);
        List<SetMember> cutShort =
                begun.stream().filter(member -> !records.hasCounted(member)).toList();
        BoardScores before = BoardScores.read(board, findsConflicts ? members : cutShort);
        // Where a score is no conflict, a second write in the same period does no harm.
        Predicate<SetMember> isPresent = member -> before.has(member) ? findsConflicts : totals.has(member);
        List<SetMember> present =
                new ArrayList<>(members.stream().filter(isPresent).toList());
        List<SetMember> absent = members.stream().filter(isPresent.negate()).toList();
        long skipped = present.stream().filter(this::isNew).count();

        List<SubmitResult> results;
        try {
            results = sendAndRecord(absent);
        } catch (IllegalArgumentException e) {
            throw new LeaderboardException("cannot import from '" + key + "': " + e.getMessage(), e);
        }
        results.forEach(this::check);
        for (int i = 0; i < results.size(); i++) {
            SetMember member = absent.get(i);
            SubmitResult result = results.get(i);
            if (result.outcome() == Outcome.APPLIED) {
                ofThisScan.add(member.name());
            } else if (isNew(member)) {
                skipped++;
                if (result.outcome() == Outcome.UNCHANGED && result.score().isPresent()) {
                    present.add(member);
                }
            }
        }
        if ((findsConflicts || sparesTotals) && !present.isEmpty()) {
            judge(present.stream().filter(this::isNew).toList());
        }
        return skipped;
    }

    void checkNoConflicts() {
        if (conflicts > 0) {
            throw new LeaderboardException("the import from '" + key + "' has left out " + conflicts
                    + " member(s), because board '" + board.name() + "' has a score for them already: "
                    + String.join(", ", named) + (conflicts > named.size() ? " and more" : "")
                    + ". All others are imported. Run it again with onConflict to add or ignore the set's scores,"
                    + " or with overwrite");
        }
    }

    private boolean keepsRecords() {
        return sums || findsConflicts || sparesTotals;
    }

    private boolean isNew(SetMember member) {
        return !ofEarlierScans.contains(member.name());
    }

    /** Deals with members that the board has. */
    private void judge(List<SetMember> present) {
        records.refresh();
        List<SetMember> open =
                present.stream().filter(member -> !records.hasCounted(member)).toList();
        BoardScores scores = BoardScores.read(board, open);
        // Only a write that was cut short leaves nothing better to go by than the score.
        Map<Boolean, List<SetMember>> settled = open.stream()
                .collect(Collectors.partitioningBy(
                        member -> scores.agreesWith(member) && (!sums || records.mayHaveCounted(member))));
        records.add(requireNonNull(settled.get(true)));
        List<SetMember> conflicting = requireNonNull(settled.get(false));
        if (handler != null) {
            hand(conflicting, handler, scores);
            return;
        }
        for (SetMember member : conflicting) {
            if (++conflicts <= NAMED_CONFLICTS) {
                named.add(Limits.quote(member.id()) + " " + member.submission().values());
            }
        }
    }

    /** A handler may only look at a conflict. So a member has counted if the handler has changed its score. */
    private void hand(List<SetMember> conflicting, Consumer<Submission> handler, BoardScores before) {
        List<SetMember> handed = new ArrayList<>();
        try {
            for (SetMember member : conflicting) {
                handed.add(member);
                handler.accept(member.submission().id("import:" + Long.toHexString(member.digest())));
                ofThisScan.add(member.name());
            }
        } finally {
            BoardScores after = BoardScores.read(board, handed);
            records.add(handed.stream()
                    .filter(member -> !after.of(member).equals(before.of(member)))
                    .toList());
        }
    }

    private List<SubmitResult> sendAndRecord(List<SetMember> members) {
        List<SetMember> fresh =
                members.stream().filter(member -> !records.hasCounted(member)).toList();
        if (fresh.isEmpty() || !keepsRecords()) {
            return send(members);
        }
        ImportRecords.Begun begun = records.begin(fresh);
        List<SubmitResult> results;
        try {
            results = send(members);
        } catch (IllegalArgumentException | IllegalStateException nothingWritten) {
            records.finish(begun, List.of());
            throw nothingWritten;
        }
        if (results.stream().allMatch(result -> result.failure().isEmpty())) {
            records.finish(
                    begun,
                    IntStream.range(0, members.size())
                            .filter(i -> results.get(i).outcome() == Outcome.APPLIED
                                    || (!findsConflicts && results.get(i).outcome() == Outcome.UNCHANGED))
                            .mapToObj(members::get)
                            .toList());
        }
        return results;
    }

    private List<SubmitResult> send(List<SetMember> members) {
        Write.Kind kind = keepsBetter ? Write.Kind.SUBMIT : Write.Kind.PUT_IF_ABSENT;
        return Futures.awaitWrite(board.writer()
                .writeAll(
                        members.stream().map(SetMember::submission).toList(),
                        member -> overwrite ? BoardWriter.correction(member) : kind));
    }

    private void check(SubmitResult result) {
        if (result.failure().isPresent()) {
            throw result.failure().get();
        }
        Rejection reason = result.rejection().orElse(null);
        if (reason != null && reason != Rejection.BANNED && reason != Rejection.SUSPENDED) {
            throw new LeaderboardException("cannot import '" + result.member() + "' from '" + key + "': " + reason);
        }
    }
}
