package io.leaderboard.internal.ingest;

import io.leaderboard.LeaderboardException;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.FeedRecord;
import io.leaderboard.internal.catalog.FeedRecord.Origin;
import io.leaderboard.internal.catalog.FeedRecord.Progress;
import io.leaderboard.internal.catalog.Feeds;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.write.LoggedWrites;
import io.leaderboard.internal.spi.shared.Checkpoints;
import io.leaderboard.internal.value.Names;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a consumer group keeps with the boards that it feeds: its records, and its checkpoints in their store. Every method blocks. */
public final class ConsumerGroup {
    private static final int PARTITIONS_SEARCHED = 100;

    private final List<Board> boards;
    private final String group;
    private final String reader;
    private final Checkpoints checkpoints;
    private final Resuming resuming;

    /** The boards must be in one store. */
    public ConsumerGroup(List<Board> boards, String group) {
        this.boards = boards;
        this.group = group;
        reader = Names.escape(group);
        checkpoints = boards.get(0).backend().checkpoints();
        resuming = new Resuming(boards, checkpoints, reader);
    }

    /** Returns the names of a board's groups, also of those whose records are damaged. */
    public static List<String> feeding(Board board) {
        return Futures.await(new Feeds(board.known()).groups());
    }

    /** Returns a time that the clocks of all boards have reached. It does no I/O. */
    public Instant now() {
        return boards.stream()
                .map(board -> board.clockCheck().reached())
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** Returns the records of every group that feeds one of the boards. */
    public List<FeedRecord> ofAllGroups() {

        return Futures.await(
                        Futures.each(boards.size(), i -> new Feeds(boards.get(i).known()).all()))
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    /** Records the progress of some partitions. The others stay as they are, and new ones hold the boards back. */
    public void store(Origin origin, int partitions, @Nullable Instant start, Map<Integer, Progress> progress) {
        Futures.awaitWrite(Futures.forAll(
                boards,
                board -> new FedBoard(board).update(group, origin.topic(), stored -> {
                    List<Progress> known = stored.filter(
                                    record -> record.origin().topicId().equals(origin.topicId()))
                            .map(FeedRecord::partitions)
                            .orElse(List.of());
                    return new FeedRecord(
                            group,
                            origin,
                            start,
                            IntStream.range(0, Math.max(partitions, known.size()))
                                    .mapToObj(i -> progress.getOrDefault(
                                            i, i < known.size() ? known.get(i) : Progress.UNKNOWN))
                                    .toList());
                })));
    }

    public void remove(FeedRecord record) {
        Futures.awaitWrite(Futures.forAll(boards, board -> new FedBoard(board).remove(record)));
    }

    /** Notes with every board that the group has gone on in another topic. */
    public void leave(String topicId) {
        Futures.awaitWrite(Futures.forAll(boards, board -> new FedBoard(board).leave(group, topicId)));
    }

    /** Returns whether the group has left this topic on one of the boards. */
    public boolean hasLeft(String topicId) {

        return Futures.await(Futures.each(boards.size(), i -> new FedBoard(boards.get(i)).hasLeft(group, topicId)))
                .contains(true);
    }

    /** Records with every board that it lacks writes from some time on. Returns false if the store cannot do that. */
    public boolean recordLoss(Instant soundAt) {

        return !Futures.awaitWrite(Futures.each(
                        boards.size(), i -> boards.get(i).known().losses().addMissedWrites(soundAt)))
                .contains(false);
    }

    /** Returns the checkpoint of each partition in the record, which may be another group's. */
    public List<Long> checkpointsOf(FeedRecord record) {
        return Futures.await(new Feeds(boards.get(0).known()).checkpointsOf(record));
    }

    /** Returns the sources in which the group has a checkpoint. */
    public List<String> sources() {
        return Futures.await(checkpoints.sources(reader));
    }

    /** Returns whether a board, or one of its first partitions, has taken a write from one of these sources. */
    public boolean haveTakenFrom(List<String> sources) {
        return !sources.isEmpty()
                && boards.stream()
                        .flatMap(board -> Stream.concat(
                                Stream.of(ShardSet.root(board)),
                                board.partitionNames()
                                        .limit(PARTITIONS_SEARCHED)
                                        .map(key -> ShardSet.of(board, key))))
                        .anyMatch(shardSet -> Futures.await(shardSet.shards()
                                        .following(shards -> Futures.each(
                                                shards.size(),
                                                i -> shardSet.store().marks(shards.get(i), sources))))
                                .stream()
                                .flatMap(List::stream)
                                .anyMatch(mark -> mark > 0));
    }

    /** Returns the first offset of each source that may not be stored. */
    public List<Long> checkpoints(List<String> sources) {
        return Futures.await(checkpoints.read(reader, sources));
    }

    /** Moves the checkpoints to where the data of a restored or copied board ends. */
    public void resume(List<String> sources) {
        resuming.run(sources);
    }

    /** Throws while a board is being backed up or filled, and afterwards until {@link #resume} has run. */
    public void checkMayWrite(List<String> sources) {
        resuming.checkMayWrite(sources);
    }

    public Attempt attempt() {
        return new Attempt();
    }

    /**
     * One try at storing records. Shards' marks keep a record from counting twice, and the {@link Checkpoints} keep one from being
     * missed. Call the methods in the order in which they are declared.
     */
    public final class Attempt {
        private final Map<ShardSet, LoggedWrites> byShardSet = new LinkedHashMap<>();
        private final List<Checkpoints.Move> moves = new ArrayList<>();
        private final List<Checkpoints.Move> notes = new ArrayList<>();

        private Attempt() {}

        /** Says that the attempt has every record of a source from its checkpoint up to the next. */
        public void cover(String source, long from, long to) {
            moves.add(new Checkpoints.Move(source, from, to));
        }

        /** Adds another rising number, which is stored in one step with the checkpoints. */
        public void note(String name, long number) {
            notes.add(new Checkpoints.Move(name, 0, number));
        }

        /** Adds a write. Give one instance for each shard set. {@link LoggedWrites.Item} explains the positions. */
        public void add(
                ShardSet target,
                String source,
                long reported,
                long position,
                Submission submission,
                Consumer<SubmitResult> onEnd) {
            byShardSet
                    .computeIfAbsent(target, LoggedWrites::new)
                    .add(new LoggedWrites.Item(source, reported, position, submission, onEnd));
        }

        /** Finds out what is left to write, and ends the submissions that cannot be sent. */
        public void prepare() {
            Futures.await(Futures.forAll(shares(), LoggedWrites::readMarks));
            // Only after the marks: if the checkpoints are intact now, the marks were read from a store that lacked
            // nothing.
            Iterator<Long> stored = checkpoints(
                            moves.stream().map(Checkpoints.Move::source).toList())
                    .iterator();
            expectIntact(moves.stream().allMatch(move -> stored.next() >= move.from()));
            List<Instant> horizons =
                    Futures.await(Futures.map(boards, board -> board.horizon().stored()));
            shares().forEach(share -> share.prepare(horizons.get(boards.indexOf(share.board()))));
        }

        public void send() {
            Futures.awaitWrite(Futures.map(shares(), LoggedWrites::write)).forEach(Runnable::run);
        }

        /** Moves the checkpoints. Returns false if a board's settings have changed, so that the records need another attempt. */
        public boolean commit() {
            String token = Names.randomToken();
            List<Checkpoints.Move> all =
                    Stream.concat(moves.stream(), notes.stream()).toList();
            Futures.await(checkpoints.propose(reader, token, all));
            expectIntact(!Futures.await(Futures.map(shares(), LoggedWrites::areStillStored))
                    .contains(false));
            if (shares().stream().anyMatch(LoggedWrites::metChange)) {
                return false;
            }
            expectIntact(Futures.await(checkpoints.confirm(reader, token, all)));
            return true;
        }

        private List<LoggedWrites> shares() {
            return List.copyOf(byShardSet.values());
        }

        private static void expectIntact(boolean intact) {
            if (!intact) {
                throw new LeaderboardException("the store has lost writes, or another reader is at the same records");
            }
        }
    }
}
