package io.leaderboard.cache;

import java.util.Collection;

/** Knows who a user's friends are. */
@FunctionalInterface
public interface FriendSource {
    /**
     * Returns up to 99,999 member ids, or none for an unknown user. Called on one of the cache's threads. If it throws
     * or misses the cache's timeout, the read ends as if the store were down.
     */
    Collection<String> friendsOf(String user) throws Exception;
}
