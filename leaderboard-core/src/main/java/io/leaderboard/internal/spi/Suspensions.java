package io.leaderboard.internal.spi;

import java.nio.ByteBuffer;
import java.util.Map;

/**
 * A board's suspended members, as one handle knows them. A shard remembers the highest version that it has been shown, and
 * takes no write from a handle with a lower one. So no shard has to store the members themselves.
 */
public record Suspensions(long version, Map<ByteBuffer, Stage> members) {
    public static final Suspensions NONE = new Suspensions(0, Map.of());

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

    /** Returns whether a write must do nothing. A late step of an earlier stage is refused too. */
    public boolean refuse(Write write) {
        Stage stage = members.isEmpty() ? null : members.get(ByteBuffer.wrap(write.member()));
        return switch (write.kind()) {
            case SUSPEND -> stage != Stage.SUSPENDING;
            case REINSTATE -> stage != Stage.REINSTATING;
            default ->
                stage != null
                        && stage != Stage.RELEASING
                        && write.kind().scores()
                        && !write.targets().get(0).isReopened();
        };
    }
}
