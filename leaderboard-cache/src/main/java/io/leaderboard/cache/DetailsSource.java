package io.leaderboard.cache;

import java.util.List;
import java.util.Map;

/** Looks up what is shown beside members, such as a name and an avatar. */
@FunctionalInterface
public interface DetailsSource {
    /**
     * Returns the details of those members that have any, by member id. A member's details may take 4,096 characters,
     * names included; larger ones and null values are left out.
     *
     * <p>Called once for each rebuild, on one of the cache's threads. If it throws, or takes more than half the cache's
     * timeout, the ranks are served with the previous snapshot's details.
     */
    Map<String, Map<String, String>> detailsOf(List<String> members) throws Exception;
}
