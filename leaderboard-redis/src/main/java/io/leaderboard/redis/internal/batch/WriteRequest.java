package io.leaderboard.redis.internal.batch;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardStore;
import io.leaderboard.internal.spi.Write;
import java.util.Arrays;
import java.util.List;

/** One caller's writes to one shard. The future never fails, because each {@link Ack} carries its own failure. */
final class WriteRequest extends Request<List<Ack>> {
    private static final int[] ONLY = {0};

    final ShardStore.Opener opener;
    private final List<Write> writes;
    private final int[] order;
    private List<Ack> acks;

    WriteRequest(Shard shard, List<Write> writes, ShardStore.Opener opener) {
        super(shard, writes.size());
        this.writes = writes;
        this.opener = opener;
        order = items == 1 ? ONLY : Grouping.order(writes);
        acks = items == 1 ? List.of() : Arrays.asList(new Ack[items]);
    }

    Write peek() {
        return writes.get(order[taken]);
    }

    Write take() {
        return writes.get(order[taken++]);
    }

    /** Records the answer to the next write, unless the request has given up. */
    void answer(Ack ack) {
        if (!isAnswered() && items == 1) {
            acks = List.of(ack);
            answered++;
        } else if (!isAnswered()) {
            acks.set(order[answered++], ack);
        }
    }

    @Override
    void failTaken(LeaderboardException failure) {
        for (Ack failed = Ack.failed(failure); answered < taken; ) {
            answer(failed);
        }
    }

    @Override
    void deliver() {
        complete(acks);
    }
}
