package io.leaderboard.internal.spi;

import io.leaderboard.internal.calls.Backlogs;
import io.leaderboard.internal.concurrent.Scheduler;
import io.leaderboard.internal.spi.shared.Checkpoints;
import io.leaderboard.internal.spi.shared.FriendStore;
import io.leaderboard.internal.spi.shared.Leases;
import io.leaderboard.internal.spi.shared.Quotas;
import io.leaderboard.internal.spi.shared.Rosters;
import io.leaderboard.internal.spi.shared.Seats;
import io.leaderboard.internal.spi.shared.Snapshots;

/** The parts of a store. */
public record Backend(
        ShardStore shards,
        ShardAdmin admin,
        TableAdmin tables,
        ShardMoves moves,
        ChangeFeed changes,
        Registry registry,
        Leases leases,
        Snapshots snapshots,
        FriendStore friends,
        Quotas quotas,
        Seats seats,
        Rosters rosters,
        Checkpoints checkpoints,
        ServerTime time,
        Nodes nodes,
        Scheduler scheduler,
        Backlogs backlogs) {}
