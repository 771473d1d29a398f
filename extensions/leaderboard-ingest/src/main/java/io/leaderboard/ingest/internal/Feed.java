package io.leaderboard.ingest.internal;

import io.leaderboard.LeaderboardException;
import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.Drop;
import io.leaderboard.ingest.Pipeline;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Names;
import io.leaderboard.internal.handle.BoardHandle;
import io.leaderboard.internal.write.LoggedWrites;
import io.leaderboard.spi.Checkpoints;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Scores the records of logs exactly once. Shards' marks keep a record from counting twice, and the reader's {@link
 * Checkpoints} keep one from being missed. After any failure, read on from {@link #checkpoints}.
 */
public final class Feed {
    /** A record. Its callback hears why it did not count. */
    public record Entry(long offset, Action action, Consumer<Drop> onDrop) {}

    /** Every readable record of a source from its checkpoint up to the next. */
    public record Stretch(Checkpoints.Move move, List<Entry> entries) {}

    private final Engine engine;
    private final String reader;
    private final Checkpoints checkpoints;

    public Feed(Pipeline pipeline, String reader) {
        engine = Engine.behind(pipeline);
        this.reader = Names.escape(reader);
        checkpoints = engine.boards().backend().checkpoints();
    }

    /** Returns the first offset of each source that may not be stored. */
    public List<Long> checkpoints(List<String> sources) {
        return Futures.await(checkpoints.read(reader, sources), false);
    }

    /** Tells the pipeline's listener of a record that is no action. */
    public Drop unreadable(String detail) {
        Drop drop = new Dropped(Optional.empty(), Drop.Reason.UNREADABLE, detail);
        engine.reporter().report(drop);
        return drop;
    }

    /** Scores the records, runs a task once every drop is known, and moves the checkpoints. */
    public void write(List<Stretch> stretches, Runnable beforeCheckpoint) {
        List<Passage> passages = new ArrayList<>();
        for (Stretch stretch : stretches) {
            stretch.entries()
                    .forEach(entry -> passages.add(
                            new Passage(entry.action(), () -> stretch.move().source() + "@" + entry.offset())));
        }
        engine.score(passages);
        List<LoggedWrites> shares = share(stretches, passages.iterator());
        List<Checkpoints.Move> moves = stretches.stream().map(Stretch::move).toList();

        Futures.await(Futures.forAll(shares, LoggedWrites::readMarks), false);
        // Only after the marks: if the checkpoints are intact now, the marks were read from a store that lacked
        // nothing.
        Iterator<Long> stored = checkpoints(
                        moves.stream().map(Checkpoints.Move::source).toList())
                .iterator();
        expectIntact(moves.stream().allMatch(move -> stored.next() >= move.from()));

        Futures.await(Futures.each(shares.size(), i -> shares.get(i).write()), true)
                .forEach(Runnable::run);
        report(stretches, passages);
        beforeCheckpoint.run();

        String token = Names.randomToken();
        Futures.await(checkpoints.propose(reader, token, moves), false);
        expectIntact(!Futures.await(
                        Futures.each(shares.size(), i -> shares.get(i).areStillStored()), false)
                .contains(false));
        expectIntact(Futures.await(checkpoints.confirm(reader, token, moves), false));
    }

    private List<LoggedWrites> share(List<Stretch> stretches, Iterator<Passage> passages) {
        Map<Boards.Target, LoggedWrites> byTarget = new LinkedHashMap<>();
        for (Stretch stretch : stretches) {
            for (Entry entry : stretch.entries()) {
                Passage passage = passages.next();
                // A record can score twice on one shard, so each of its writes has a position of its own.
                long position = Math.multiplyExact(entry.offset() + 1, Scorer.MAX_POINTS);
                for (Passage.Scored score : passage.scores) {
                    byTarget.computeIfAbsent(
                                    score.target(),
                                    target -> new LoggedWrites(
                                            BoardHandle.behind(engine.boards().open(target))
                                                    .scope()))
                            .add(new LoggedWrites.Item(
                                    stretch.move().source(),
                                    position++,
                                    score.submission(),
                                    result -> passage.wrote(score.target(), result)));
                }
            }
        }
        return List.copyOf(byTarget.values());
    }

    /** Throws a write's failure. The next attempt will then report what it finds again, but it skips what a shard has answered. */
    private void report(List<Stretch> stretches, List<Passage> passages) {
        Optional<LeaderboardException> failure = passages.stream()
                .filter(Passage::hasFailed)
                .flatMap(passage -> passage.failure().stream())
                .findFirst();
        Iterator<Passage> each = passages.iterator();
        for (Stretch stretch : stretches) {
            for (Entry entry : stretch.entries()) {
                for (Drop drop : each.next().drops()) {
                    if (failure.isEmpty()
                            || drop.reason() == Drop.Reason.REJECTED
                            || drop.reason() == Drop.Reason.DUPLICATE) {
                        engine.reporter().report(drop);
                        entry.onDrop().accept(drop);
                    }
                }
            }
        }
        if (failure.isPresent()) {
            throw failure.get();
        }
    }

    private static void expectIntact(boolean intact) {
        if (!intact) {
            throw new LeaderboardException("the store has lost writes, or another reader is at the same records");
        }
    }
}
