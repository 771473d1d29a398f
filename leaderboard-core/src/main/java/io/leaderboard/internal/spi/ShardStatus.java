package io.leaderboard.internal.spi;

import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What housekeeping needs to know of a shard.
 *
 * @param seal the token that the shard is sealed with, if it is
 * @param partlyOrdered the tables that have an {@link Edge}
 * @param floors for each requested view that has a floor, the table order below which its tables are closed
 * @param writtenMillis the board's clock at the last write
 * @param prunable whether it holds expired event ids, or a feed that nobody follows
 */
public record ShardStatus(
        Optional<String> seal,
        Set<String> tables,
        Set<String> partlyOrdered,
        Map<String, Long> floors,
        long writtenMillis,
        boolean prunable,
        long version) {
    /** The status of a shard that does not exist. */
    public static final ShardStatus ABSENT =
            new ShardStatus(Optional.empty(), Set.of(), Set.of(), Map.of(), Long.MIN_VALUE, false, 0);

    public boolean exists() {
        return seal.isPresent() || writtenMillis != Long.MIN_VALUE;
    }
}
