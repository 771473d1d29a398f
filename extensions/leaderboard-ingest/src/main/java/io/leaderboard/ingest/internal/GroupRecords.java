package io.leaderboard.ingest.internal;

import io.leaderboard.ingest.Pipeline;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.FeedRecord;
import io.leaderboard.internal.catalog.FeedRecord.Origin;
import io.leaderboard.internal.catalog.FeedRecord.Progress;
import io.leaderboard.internal.catalog.Feeds;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.value.Names;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The records that a consumer group keeps with all boards of its pipeline. Every method blocks. */
public final class GroupRecords {
    private static final int PARTITIONS_SEARCHED = 100;

    private final Boards boards;
    private final String group;

    public GroupRecords(Pipeline pipeline, String group) {
        boards = Engine.behind(pipeline).boards();
        this.group = group;
    }

    /** Returns a time that the clocks of all boards have reached. It does no I/O. */
    public Instant now() {
        return boards.all().stream()
                .map(board -> board.clockCheck().reached())
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** Returns the records of every group that feeds one of the boards. */
    public List<FeedRecord> ofAllGroups() {
        List<Board> all = boards.all();
        return Futures.await(Futures.each(all.size(), i -> new Feeds(all.get(i).known()).all())).stream()
                .flatMap(List::stream)
                .toList();
    }

    /** Records the progress of some partitions. The others stay as they are, and new ones hold the boards back. */
    public void store(Origin origin, int partitions, @Nullable Instant start, Map<Integer, Progress> progress) {
        Futures.awaitWrite(Futures.forAll(
                boards.all(),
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
        Futures.awaitWrite(Futures.forAll(boards.all(), board -> new FedBoard(board).remove(record)));
    }

    /** Notes with every board that the group has gone on in another topic. */
    public void leave(String topicId) {
        Futures.awaitWrite(Futures.forAll(boards.all(), board -> new FedBoard(board).leave(group, topicId)));
    }

    /** Returns whether the group has left this topic on one of the boards. */
    public boolean hasLeft(String topicId) {
        List<Board> all = boards.all();
        return Futures.await(Futures.each(all.size(), i -> new FedBoard(all.get(i)).hasLeft(group, topicId)))
                .contains(true);
    }

    /** Records with every board that it lacks writes from some time on. Returns false if the store cannot do that. */
    public boolean recordLoss(Instant soundAt) {
        List<Board> all = boards.all();
        return !Futures.awaitWrite(Futures.each(
                        all.size(), i -> all.get(i).known().losses().addMissedWrites(soundAt)))
                .contains(false);
    }

    /** Returns the checkpoint of each partition in the record, which may be another group's. */
    public List<Long> checkpointsOf(FeedRecord record) {
        return Futures.await(new Feeds(boards.all().get(0).known()).checkpointsOf(record));
    }

    /** Returns the sources in which the group has a checkpoint. */
    public List<String> sources() {
        return Futures.await(boards.backend().checkpoints().sources(Names.escape(group)));
    }

    /** Returns whether a board, or one of its first partitions, has taken a write from one of these sources. */
    public boolean haveTakenFrom(List<String> sources) {
        return !sources.isEmpty()
                && boards.all().stream()
                        .flatMap(board -> Stream.concat(
                                Stream.of(board.root()),
                                board.partitionNames()
                                        .limit(PARTITIONS_SEARCHED)
                                        .map(board::partition)))
                        .anyMatch(shardSet -> Futures.await(shardSet.shards()
                                        .following(shards -> Futures.each(
                                                shards.size(),
                                                i -> shardSet.store().marks(shards.get(i), sources))))
                                .stream()
                                .flatMap(List::stream)
                                .anyMatch(mark -> mark > 0));
    }
}
