package io.leaderboard.ingest.internal;

import static java.util.Objects.requireNonNull;

import io.leaderboard.LeaderboardException;
import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.Drop;
import io.leaderboard.ingest.Pipeline;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.write.LoggedWrites;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.spi.shared.Checkpoints;
import io.leaderboard.internal.value.Names;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Scores the records of logs exactly once. Shards' marks keep a record from counting twice, and the reader's {@link
 * Checkpoints} keep one from being missed. After any failure, read on from {@link #checkpoints}. Not thread-safe.
 */
public final class Feed {
    /** A record. Its callback hears why it did not count. */
    public record Entry(long offset, Action action, Consumer<? super Dropped> onDrop) {}

    /**
     * Every readable record of a source from its checkpoint up to the next.
     *
     * @param notes other rising numbers of the reader, which are stored in one step with the checkpoint
     */
    public record Stretch(Checkpoints.Move move, List<Entry> entries, List<Checkpoints.Move> notes) {
        public Stretch(Checkpoints.Move move, List<Entry> entries) {
            this(move, entries, List.of());
        }
    }

    private record Told(String source, long offset, Drop.Reason reason, String detail, String write) {}

    /** The drops since the last checkpoint, which another attempt at the same records need not report again. */
    private final Set<Told> told = new HashSet<>();

    private final Engine engine;
    private final String reader;
    private final Checkpoints checkpoints;
    private final Resuming resuming;

    public Feed(Pipeline pipeline, String reader) {
        engine = Engine.behind(pipeline);
        this.reader = Names.escape(reader);
        checkpoints = engine.boards().backend().checkpoints();
        resuming = new Resuming(engine.boards(), this.reader);
    }

    /** Moves the checkpoints to where the data of a restored or copied board ends. Until then, {@link #write} fails. */
    public void resume(List<String> sources) {
        resuming.run(sources);
    }

    /** Returns the first offset of each source that may not be stored. */
    public List<Long> checkpoints(List<String> sources) {
        return Futures.await(checkpoints.read(reader, sources));
    }

    /** Tells the pipeline's listener and a callback of a record that is no action. */
    public void unreadable(String source, long offset, String detail, Consumer<? super Dropped> onDrop) {
        tell(source, offset, new Dropped(Optional.empty(), Drop.Reason.UNREADABLE, detail, ""), onDrop);
    }

    /**
     * Scores the records and moves the checkpoints.
     *
     * @param saveDrops makes the drops that callbacks have heard of durable. It runs before the writes, and again after them
     */
    public void write(List<Stretch> stretches, Runnable saveDrops) {
        resuming.checkMayWrite(
                stretches.stream().map(stretch -> stretch.move().source()).toList());
        List<ActionProgress> inProgress = new ArrayList<>();
        for (Stretch stretch : stretches) {
            stretch.entries()
                    .forEach(entry -> inProgress.add(new ActionProgress(
                            entry.action(), () -> stretch.move().source() + "@" + entry.offset())));
        }
        engine.score(inProgress);
        while (!write(stretches, inProgress, saveDrops)) {
            // A board's settings have changed. The marks of its new shards tell what is left to write.
        }
        told.clear();
    }

    private boolean write(List<Stretch> stretches, List<ActionProgress> inProgress, Runnable saveDrops) {
        List<LoggedWrites> shares = share(stretches, inProgress.iterator());
        List<Checkpoints.Move> moves = stretches.stream().map(Stretch::move).toList();

        Futures.await(Futures.forAll(shares, LoggedWrites::readMarks));
        // Only after the marks: if the checkpoints are intact now, the marks were read from a store that lacked
        // nothing.
        Iterator<Long> stored = checkpoints(
                        moves.stream().map(Checkpoints.Move::source).toList())
                .iterator();
        expectIntact(moves.stream().allMatch(move -> stored.next() >= move.from()));

        Map<Board, Instant> horizons = horizons();
        shares.forEach(share -> share.prepare(requireNonNull(horizons.get(share.board()))));

        // Once a mark has passed a dropped record, a replay under kinder rules would neither count nor report it.
        report(stretches, inProgress);
        saveDrops.run();
        Futures.awaitWrite(Futures.each(shares.size(), i -> shares.get(i).write()))
                .forEach(Runnable::run);
        report(stretches, inProgress);
        Optional<LeaderboardException> failure = inProgress.stream()
                .filter(ActionProgress::hasFailed)
                .flatMap(progress -> progress.failure().stream())
                .findFirst();
        if (failure.isPresent()) {
            throw failure.get();
        }
        saveDrops.run();

        String token = Names.randomToken();
        List<Checkpoints.Move> withNotes = Stream.concat(
                        moves.stream(), stretches.stream().flatMap(stretch -> stretch.notes().stream()))
                .toList();
        Futures.await(checkpoints.propose(reader, token, withNotes));
        expectIntact(
                !Futures.await(Futures.each(shares.size(), i -> shares.get(i).areStillStored()))
                        .contains(false));
        if (shares.stream().anyMatch(LoggedWrites::metChange)) {
            return false;
        }
        expectIntact(Futures.await(checkpoints.confirm(reader, token, withNotes)));
        return true;
    }

    private Map<Board, Instant> horizons() {
        List<Board> boards = engine.boards().all();
        Iterator<Instant> stored = Futures.await(
                        Futures.each(boards.size(), i -> boards.get(i).horizon().stored()))
                .iterator();
        return boards.stream().collect(Collectors.toMap(board -> board, board -> stored.next()));
    }

    private List<LoggedWrites> share(List<Stretch> stretches, Iterator<ActionProgress> inProgress) {
        Map<Boards.Target, LoggedWrites> byTarget = new LinkedHashMap<>();
        for (Stretch stretch : stretches) {
            for (Entry entry : stretch.entries()) {
                ActionProgress progress = inProgress.next();
                // A record can score twice on one shard, so each of its writes has a position of its own.
                long position = Math.multiplyExact(entry.offset() + 1, Scorer.SLOTS);
                for (ActionProgress.Scored score : bySlot(progress.scores)) {
                    byTarget.computeIfAbsent(
                                    score.target(),
                                    target -> new LoggedWrites(
                                            BoardHandle.behind(engine.boards().open(target))
                                                    .shardSet()))
                            .add(new LoggedWrites.Item(
                                    stretch.move().source(),
                                    stretch.move().from() * Scorer.SLOTS + Scorer.SLOTS - 1,
                                    position + score.slot(),
                                    score.submission(),
                                    result -> progress.wrote(score, result)));
                }
            }
        }
        return List.copyOf(byTarget.values());
    }

    private static List<ActionProgress.Scored> bySlot(List<ActionProgress.Scored> scores) {
        return scores.size() < 2
                ? scores
                : scores.stream()
                        .sorted(Comparator.comparingInt(ActionProgress.Scored::slot))
                        .toList();
    }

    private void report(List<Stretch> stretches, List<ActionProgress> inProgress) {
        Iterator<ActionProgress> each = inProgress.iterator();
        for (Stretch stretch : stretches) {
            for (Entry entry : stretch.entries()) {
                for (Dropped drop : each.next().dropped()) {
                    tell(stretch.move().source(), entry.offset(), drop, entry.onDrop());
                }
            }
        }
    }

    private void tell(String source, long offset, Dropped drop, Consumer<? super Dropped> onDrop) {
        // The words of users' exceptions can differ in every attempt, and a record has one such drop at most.
        boolean thrown = drop.reason() == Drop.Reason.UNREADABLE || drop.reason() == Drop.Reason.SCORING_FAILED;
        if (told.add(new Told(source, offset, drop.reason(), thrown ? "" : drop.detail(), drop.write()))) {
            engine.reporter().report(drop);
            onDrop.accept(drop);
        }
    }

    private static void expectIntact(boolean intact) {
        if (!intact) {
            throw new LeaderboardException("the store has lost writes, or another reader is at the same records");
        }
    }
}
