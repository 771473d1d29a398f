package io.leaderboard.internal.memory;

import io.leaderboard.internal.Timetable;
import io.leaderboard.spi.Backend;
import io.leaderboard.spi.Checkpoints;
import io.leaderboard.spi.FriendStore;
import io.leaderboard.spi.Leases;
import io.leaderboard.spi.Quotas;
import io.leaderboard.spi.Registry;
import io.leaderboard.spi.ShardAdmin;
import io.leaderboard.spi.ShardStore;
import io.leaderboard.spi.Snapshots;
import io.leaderboard.spi.TableAdmin;
import java.time.Clock;

/** The parts of an in-memory store. */
public final class MemoryBackend implements Backend {
    private final Gate gate = new Gate();
    private final Timetable timetable = new Timetable();
    private final MemoryShards shards;
    private final MemoryTableAdmin tables;
    private final MemoryLeases leases;
    private final MemorySnapshots snapshots;
    private final MemoryQuotas quotas;
    private final MemoryCheckpoints checkpoints = new MemoryCheckpoints(gate);
    private final MemoryFriends friends = new MemoryFriends(gate);
    private final MemoryRegistry registry = new MemoryRegistry(gate);

    public MemoryBackend(Clock clock) {
        shards = new MemoryShards(gate, clock);
        tables = new MemoryTableAdmin(shards, clock);
        leases = new MemoryLeases(gate, clock);
        quotas = new MemoryQuotas(gate, clock);
        snapshots = new MemorySnapshots(gate, clock, leases);
    }

    @Override
    public ShardStore shards() {
        return shards;
    }

    @Override
    public ShardAdmin admin() {
        return shards;
    }

    @Override
    public TableAdmin tables() {
        return tables;
    }

    @Override
    public Timetable timetable() {
        return timetable;
    }

    @Override
    public Registry registry() {
        return registry;
    }

    @Override
    public Leases leases() {
        return leases;
    }

    @Override
    public Snapshots snapshots() {
        return snapshots;
    }

    @Override
    public Quotas quotas() {
        return quotas;
    }

    @Override
    public Checkpoints checkpoints() {
        return checkpoints;
    }

    @Override
    public FriendStore friends() {
        return friends;
    }

    public void close() {
        timetable.close();
        gate.close();
        shards.clear();
    }
}
