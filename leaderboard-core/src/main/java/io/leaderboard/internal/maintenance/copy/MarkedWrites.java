package io.leaderboard.internal.maintenance.copy;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.Shards;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Applies numbered writes to a shard set once each, however often the work is begun again. As for a consumer's log, each shard keeps
 * the number of the last one that it took.
 */
final class MarkedWrites {
    private final ShardSet shardSet;
    private final String source;
    // The shards that the marks were read from, or none if they must be read again.
    private List<Shard> shards = List.of();
    private long[] marks = {};

    MarkedWrites(ShardSet shardSet, String source) {
        this.shardSet = shardSet;
        this.source = source;
    }

    /** Returns a step for something that moves the marks in its own way. */
    Write.Step stepTo(long number) {
        shards = List.of();
        return new Write.Step(source, 0, number, 0);
    }

    /** Returns the answers by number. It has none for the writes that an earlier run has applied. Blocks. */
    Map<Long, Ack> apply(NavigableMap<Long, Write> writes) {
        Map<Long, Ack> answers = new TreeMap<>();
        while (true) {
            if (shards.isEmpty() || !shardSet.board().registration().owns(shards.get(0))) {
                readMarks();
            }
            Shard used = shards.get(0);
            List<Write> steps = stepsOf(writes);
            List<Ack> acks = Futures.awaitWrite(shardSet.writer().apply(steps));
            for (int i = 0; i < acks.size(); i++) {
                answers.put(requireNonNull(steps.get(i).step()).to(), acks.get(i));
            }
            if (acks.stream().allMatch(ack -> ack.failure() == null)) {
                return answers;
            }
            // A change of the settings turns such writes away. New shards have inherited the marks.
            readMarks();
            if (shardSet.board().registration().owns(used)) {
                return answers;
            }
            answers.values().removeIf(ack -> ack.failure() != null);
        }
    }

    private void readMarks() {
        List<List<Long>> found = Futures.await(shardSet.shards().following(current -> {
            shards = current;
            return Futures.map(current, shard -> shardSet.store().marks(shard, List.of(source)));
        }));
        marks = found.stream().mapToLong(own -> own.get(0)).toArray();
    }

    private List<Write> stepsOf(NavigableMap<Long, Write> writes) {
        List<Write> steps = new ArrayList<>(writes.size());
        writes.forEach((number, write) -> {
            int home = Shards.homeOf(write.member(), shards).id().index();
            if (number > marks[home]) {
                steps.add(write.taking(new Write.Step(source, marks[home], number, marks[home])));
                marks[home] = number;
            }
        });
        return steps;
    }
}
