package io.leaderboard.internal.spi;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.period.Table;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Tells mirrors which members of a shard have changed. A shard notes their ids only while somebody follows it, and keeps a bounded
 * number of bytes. Whatever a follower may have missed is a gap, after which it must scan the table again.
 */
public interface ChangeFeed {
    /**
     * How far a follower has come.
     *
     * @param read the number of the first note that it has not read
     * @param end the number that the next note was to get when it last asked
     * @param version the shard's version then. The follower's members may be as new as that, so a shard that has gone back has a gap
     */
    record Place(long read, long end, long version) {
        public static final Place NOWHERE = new Place(0, 0, 0);

        public boolean isAtEnd() {
            return read == end;
        }
    }

    /**
     * What one state of a table says about some members.
     *
     * @param gap whether the follower may have missed a change. A new scan has then begun in this step
     * @param scan where the scan goes on, or {@link Scan#START} if none is under way
     */
    record Step(Place place, boolean gap, long size, List<Position> ranked, List<byte[]> unranked, String scan) {}

    /**
     * Reads the members that have changed, up to a bound, and keeps the feed going. Empty if the shard does not exist for this owner.
     *
     * @param others up to 1,000 more members to read
     * @param scan if set, the cursor of a scan, whose next members are read too
     */
    CompletableFuture<Optional<Answer<Step>>> follow(
            Shard shard, Table table, Place from, List<byte[]> others, @Nullable String scan);

    /** Returns the number that the next note will get, or 0 if the shard has no feed. */
    CompletableFuture<Long> end(Shard shard);

    /** Removes some of the notes before a number. Returns whether more remain. */
    CompletableFuture<Boolean> forget(Shard shard, long before);
}
