package io.leaderboard.internal.spi;

import io.leaderboard.internal.model.Rules;
import java.util.function.Supplier;

/**
 * A shard as one handle sees it.
 *
 * @param board the board's name, for messages
 * @param owner tells this board from an earlier or later one of the same name, and its revision from others. See {@link Owners}
 * @param exclusions gives what the handle knows now
 */
public record Shard(
        String board, ShardId id, String owner, Rules rules, Supplier<Exclusions> exclusions, Setback.Judge judge) {
    public Shard withOwner(String other) {
        return new Shard(board, id, other, rules, exclusions, judge);
    }

    /** Returns the shard for a caller that looks at it or removes it, whatever its revision is. */
    public Shard inAnyRevision() {
        return withOwner(Owners.anyRevision(owner));
    }
}
