package io.leaderboard.ingest.internal;

import io.leaderboard.LeaderboardException;
import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.Drop;
import io.leaderboard.ingest.Pipeline;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.ingest.ConsumerGroup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Scores the records of logs exactly once. After any failure, read on from the group's checkpoints. Not thread-safe. */
public final class Feed {
    /** A record. Its callback hears why it did not count. */
    public record Entry(long offset, Action action, Consumer<? super Dropped> onDrop) {}

    /**
     * Every readable record of a source from its checkpoint up to the next.
     *
     * @param notes other rising numbers of the reader, which are stored in one step with the checkpoint
     */
    public record Stretch(String source, long from, long to, List<Entry> entries, List<Map.Entry<String, Long>> notes) {
        public Stretch(String source, long from, long to, List<Entry> entries) {
            this(source, from, to, entries, List.of());
        }
    }

    private record Told(String source, long offset, Drop.Reason reason, String detail, String write) {}

    /** The drops since the last checkpoint, which another attempt at the same records need not report again. */
    private final Set<Told> told = new HashSet<>();

    private final Engine engine;
    private final ConsumerGroup group;

    public Feed(Pipeline pipeline, String reader) {
        engine = Engine.behind(pipeline);
        group = new ConsumerGroup(engine.boards().all(), reader);
    }

    public ConsumerGroup group() {
        return group;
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
        group.checkMayWrite(stretches.stream().map(Stretch::source).toList());
        List<ActionProgress> inProgress = new ArrayList<>();
        for (Stretch stretch : stretches) {
            stretch.entries()
                    .forEach(entry -> inProgress.add(
                            new ActionProgress(entry.action(), () -> stretch.source() + "@" + entry.offset())));
        }
        engine.score(inProgress);
        while (!write(stretches, inProgress, saveDrops)) {
            // A board's settings have changed. The marks of its new shards tell what is left to write.
        }
        told.clear();
    }

    private boolean write(List<Stretch> stretches, List<ActionProgress> inProgress, Runnable saveDrops) {
        ConsumerGroup.Attempt attempt = attemptAt(stretches, inProgress.iterator());
        attempt.prepare();

        // Once a mark has passed a dropped record, a replay under kinder rules would neither count nor report it.
        report(stretches, inProgress);
        saveDrops.run();
        attempt.send();
        report(stretches, inProgress);
        Optional<LeaderboardException> failure = inProgress.stream()
                .filter(ActionProgress::hasFailed)
                .flatMap(progress -> progress.failure().stream())
                .findFirst();
        if (failure.isPresent()) {
            throw failure.get();
        }
        saveDrops.run();

        return attempt.commit();
    }

    private ConsumerGroup.Attempt attemptAt(List<Stretch> stretches, Iterator<ActionProgress> inProgress) {
        ConsumerGroup.Attempt attempt = group.attempt();
        Map<Boards.Target, ShardSet> opened = new HashMap<>();
        for (Stretch stretch : stretches) {
            attempt.cover(stretch.source(), stretch.from(), stretch.to());
            stretch.notes().forEach(note -> attempt.note(note.getKey(), note.getValue()));
            for (Entry entry : stretch.entries()) {
                ActionProgress progress = inProgress.next();
                // A record can score twice on one shard, so each of its writes has a position of its own.
                long position = Math.multiplyExact(entry.offset() + 1, Scorer.SLOTS);
                for (ActionProgress.Scored score : bySlot(progress.scores)) {
                    attempt.add(
                            opened.computeIfAbsent(
                                    score.target(),
                                    target -> BoardHandle.behind(engine.boards().open(target))
                                            .shardSet()),
                            stretch.source(),
                            stretch.from() * Scorer.SLOTS + Scorer.SLOTS - 1,
                            position + score.slot(),
                            score.submission(),
                            result -> progress.wrote(score, result));
                }
            }
        }
        return attempt;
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
                    tell(stretch.source(), entry.offset(), drop, entry.onDrop());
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
}
