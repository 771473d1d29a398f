package io.leaderboard.internal.maintenance;

import io.leaderboard.Erasure;
import java.util.List;
import java.util.Set;

/**
 * How an erasure ended.
 *
 * @param rankings the keys of the rankings that had one of the members
 */
public record ErasureResult(List<String> pending, Set<String> rankings) implements Erasure {
    @Override
    public String toString() {
        return pending.isEmpty() ? "complete" : "pending: " + String.join("; ", pending);
    }
}
