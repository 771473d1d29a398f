package io.leaderboard.internal.spi;

import io.leaderboard.internal.model.period.Table;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A board's suspended and banned members, as one handle shows them to a shard. A shard remembers the highest version that it has
 * been shown, and takes no write from a handle with a lower one. So no partition has to store the members themselves.
 *
 * @param banned in a partition, the members that the whole board has banned. The board's own shards store these bans
 * @param pending on the board's own shards, the only bans and unbans that they may take; or null if they take any
 */
public record Exclusions(
        long version,
        Map<ByteBuffer, Stage> suspended,
        Set<ByteBuffer> banned,
        @Nullable Map<ByteBuffer, Write.Kind> pending) {
    public static final Exclusions NONE = new Exclusions(0, Map.of(), Set.of(), null);

    /** Every shard turns these away. */
    public static final Exclusions UNKNOWN = new Exclusions(-1, Map.of(), Set.of(), null);

    /** A suspension goes through these stages in order. */
    public enum Stage {
        /** The member is leaving the open periods. */
        SUSPENDING,
        SUSPENDED,
        /** Its scores are coming back. Its writes are still refused. */
        REINSTATING,
        /** Its writes are accepted, and the shards are being told. */
        RELEASING
    }

    /** Returns whether a write must do nothing. A late step of an earlier stage is refused too. A rewrite only ranks nobody. */
    public boolean refuse(Write write) {
        Stage stage = suspended.isEmpty() ? null : suspended.get(ByteBuffer.wrap(write.member()));
        return switch (write.kind()) {
            case SUSPEND -> stage != Stage.SUSPENDING;
            case REINSTATE -> stage != Stage.REINSTATING;
            case BAN, UNBAN -> pending != null && pending.get(ByteBuffer.wrap(write.member())) != write.kind();
            case REWRITE -> stage != null && stage != Stage.RELEASING;
            default ->
                stage != null
                        && stage != Stage.RELEASING
                        && write.kind().scores()
                        && !write.targets().get(0).isReopened();
        };
    }

    /** Returns whether the shard must treat the write's member as banned. Restoring and copying keep closed periods whole. */
    public boolean bans(Write write) {
        return !banned.isEmpty()
                && banned.contains(ByteBuffer.wrap(write.member()))
                && write.targets().stream().limit(1).noneMatch(Table::isReopened);
    }
}
