package io.leaderboard.internal.memory;

import io.leaderboard.internal.calls.Backlogs;
import io.leaderboard.internal.concurrent.Scheduler;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.spi.Nodes;
import io.leaderboard.internal.spi.ServerTime;
import java.time.Clock;

/** Puts the in-memory store together. */
public final class MemoryBackend {
    private final Gate gate = new Gate();
    private final MemoryShards shards;
    private final Backend parts;

    public MemoryBackend(Clock clock) {
        shards = new MemoryShards(gate, clock);
        MemoryLeases leases = new MemoryLeases(gate, clock);
        parts = new Backend(
                shards,
                shards,
                new MemoryTableAdmin(shards),
                new MemoryMoves(shards),
                new MemoryChangeFeed(shards),
                new MemoryRegistry(gate),
                leases,
                new MemorySnapshots(gate, clock, leases),
                new MemoryFriends(gate),
                new MemoryQuotas(gate, clock),
                new MemorySeats(gate),
                new MemoryRosters(gate),
                new MemoryCheckpoints(gate),
                ServerTime.NO_SERVER,
                Nodes.ONE,
                new Scheduler(/* storeHasIo= */ false),
                new Backlogs(Integer.MAX_VALUE));
    }

    public Backend parts() {
        return parts;
    }

    public void close() {
        parts.scheduler().close();
        gate.close();
        shards.clear();
    }
}
