package io.leaderboard.bench.clients;

import java.util.List;
import java.util.function.Consumer;
import org.redisson.Redisson;
import org.redisson.api.RBatch;
import org.redisson.api.RScoredSortedSet;
import org.redisson.api.RScoredSortedSetAsync;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.redisson.client.protocol.ScoredEntry;
import org.redisson.config.Config;

/** Redisson's {@code RScoredSortedSet} with its default pool, ids as plain strings, and batches for pipelining. */
@SuppressWarnings("FutureReturnValueIgnored") // A batch returns the replies itself.
public final class RedissonPeer implements Scoreboard, AutoCloseable {
    private final RedissonClient redisson;
    private final RScoredSortedSet<String> set;

    /** Connects and works on this key. */
    public RedissonPeer(String uri, String key) {
        Config config = new Config().setCodec(StringCodec.INSTANCE);
        config.useSingleServer().setAddress(uri);
        redisson = Redisson.create(config);
        set = redisson.getScoredSortedSet(key);
    }

    @Override
    public long add(String member, long points) {
        return set.addScore(member, points).longValue();
    }

    @Override
    public List<Long> addAll(List<String> members, long points) {
        return batched(batch -> members.forEach(member -> batch.addScoreAsync(member, points))).stream()
                .map(RedissonPeer::whole)
                .toList();
    }

    @Override
    public Standing entry(String member) {
        List<?> replies = batched(batch -> {
            batch.revRankAsync(member);
            batch.getScoreAsync(member);
        });
        return new Standing(member, whole(replies.get(0)) + 1, whole(replies.get(1)));
    }

    @Override
    public List<Standing> entriesWithPages(List<String> members) {
        List<?> replies = batched(batch -> members.forEach(member -> {
            batch.revRankAsync(member);
            batch.getScoreAsync(member);
        }));
        return Standing.of(members, i -> whole(replies.get(2 * i)), i -> (double) whole(replies.get(2 * i + 1)));
    }

    @Override
    public List<Standing> page(int number, int size) {
        int offset = (number - 1) * size;
        return Standing.numbered(
                offset,
                set.entryRangeReversed(offset, offset + size - 1),
                ScoredEntry::getValue,
                ScoredEntry::getScore);
    }

    @Override
    public List<Standing> among(List<String> members) {
        return Standing.sorted(members, batched(batch -> members.forEach(batch::getScoreAsync)));
    }

    private List<?> batched(Consumer<RScoredSortedSetAsync<String>> commands) {
        RBatch batch = redisson.createBatch();
        commands.accept(batch.getScoredSortedSet(set.getName()));
        return batch.execute().getResponses();
    }

    private static long whole(Object reply) {
        return ((Number) reply).longValue();
    }

    @Override
    public void close() {
        redisson.shutdown();
    }
}
