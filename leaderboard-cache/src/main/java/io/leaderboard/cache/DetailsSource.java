package io.leaderboard.cache;

import java.util.List;
import java.util.Map;

/** Looks up what is shown beside members, such as a name and an avatar. */
@FunctionalInterface
public interface DetailsSource {
    /** Turns details off {@link SnapshotCacheBuilder#details(String, DetailsSource) for one board}. Its reads then look nothing up. */
    DetailsSource NONE = members -> Map.of();

    /**
     * Returns the details of those members that have any, by member id. A member's details may take 4,096 characters,
     * names included; larger ones and null values are left out.
     *
     * <p>Called on the cache's threads, and on several at a time: once for each rebuild, and once for each read that shows members
     * whose details are not cached. If it throws, or takes more than half the cache's timeout, the ranks are still served. A
     * snapshot then keeps its previous details, and other entries have none.
     */
    Map<String, Map<String, String>> detailsOf(List<String> members) throws Exception;
}
