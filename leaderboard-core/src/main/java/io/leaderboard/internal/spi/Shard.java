package io.leaderboard.internal.spi;

import io.leaderboard.internal.model.Rules;
import java.util.function.Supplier;

/**
 * A shard as one handle sees it.
 *
 * @param board the board's name, for messages
 * @param exclusions gives what the handle knows now
 */
public record Shard(
        String board, Identity identity, Rules rules, Supplier<Exclusions> exclusions, Setback.Judge judge) {
    /**
     * What is equal for all handles that see the same shard in the same revision.
     *
     * @param owner tells this board from an earlier or later one of the same name, and its revision from others. See {@link Owners}
     */
    public record Identity(ShardId id, String owner) {}

    public ShardId id() {
        return identity.id;
    }

    public String owner() {
        return identity.owner;
    }

    public Shard withOwner(String other) {
        return new Shard(board, new Identity(id(), other), rules, exclusions, judge);
    }

    /** Returns the shard for a caller that looks at it or removes it, whatever its revision is. */
    public Shard inAnyRevision() {
        return withOwner(Owners.anyRevision(owner()));
    }
}
