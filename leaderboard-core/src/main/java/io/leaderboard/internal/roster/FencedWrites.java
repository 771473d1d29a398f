package io.leaderboard.internal.roster;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.DefinitionConflictException;
import io.leaderboard.LeaderboardException;
import io.leaderboard.StoreException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.Limits;
import io.leaderboard.internal.value.MemberHash;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes to a teams' board only if nobody has since the caller began to read. Each shard has a mark, which every write checks and
 * changes. So an instance that was paused cannot store what it read before, and no lease is needed for that. It blocks, and is not thread-safe.
 */
public final class FencedWrites {
    /** The mark of those who follow the open periods. */
    public static final String LIVE = "teams-live";
    /** The mark of those who work out final standings. They read what no longer changes, and so need not contend with the others. */
    public static final String FINAL = "teams-final";

    /** A mark is random, so that no value comes back after a rollback. Lua holds these exactly. */
    private static final long MARKS = 1L << 52;

    private static final int MAX_ATTEMPTS = 200;

    private final ShardSet board;
    private final String source;
    private List<Shard> shards = List.of();
    private List<Long> marks = List.of();
    private final Runnable onDisturbance;

    public FencedWrites(Board board, String source) {
        this(board, source, () -> {});
    }

    /** @param onDisturbance is run on finding that another has written, or that writes were lost. What was read before is then of no use */
    public FencedWrites(Board board, String source, Runnable onDisturbance) {
        this.onDisturbance = onDisturbance;
        this.board = ShardSet.root(board);
        this.source = source;
    }

    public static boolean isSource(String name) {
        return name.equals(LIVE) || name.equals(FINAL);
    }

    /** Makes and stores writes, and makes them again if another writer comes in between. With no writes, it only turns those away. */
    public void write(Supplier<List<Write>> reading) {
        LeaderboardException refusal = null;
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            readMarks();
            refusal = store(reading.get());
            if (refusal == null) {
                return;
            }
        }
        throw new LeaderboardException("other instances keep writing to " + board + "; try again", refusal);
    }

    public void readMarks() {
        List<Long> found = Futures.await(board.shards().following(current -> {
            shards = current;
            return Futures.map(
                    current,
                    shard -> board.store().marks(shard, List.of(source)).thenApply(own -> own.get(0)));
        }));
        if (!found.equals(marks)) {
            marks = found;
            onDisturbance.run();
        }
    }

    /** Returns the refusal, if the marks or the shards have changed. */
    private @Nullable LeaderboardException store(List<Write> writes) {
        List<Long> next = new ArrayList<>(marks);
        List<Write> steps = new ArrayList<>();
        long mark = ThreadLocalRandom.current().nextLong(MARKS);
        for (Write write : toEveryShard(writes)) {
            int home = homeOf(write.member());
            steps.add(write.taking(new Write.Step(source, next.get(home), ++mark, 2 * MARKS)));
            next.set(home, mark);
        }
        for (Ack ack : Futures.awaitWrite(board.writer().apply(steps))) {
            LeaderboardException failure = ack.failure();
            if (failure instanceof StoreException
                    || failure instanceof BoardDeletedException
                    || failure instanceof DefinitionConflictException) {
                throw failure;
            } else if (failure != null) {
                return failure;
            }
        }
        marks = next;
        return null;
    }

    /** A shard whose teams are right needs a new mark too, because a paused writer may be about to make them wrong. */
    private List<Write> toEveryShard(List<Write> writes) {
        List<Write> all = new ArrayList<>(writes);
        Set<Integer> reached =
                writes.stream().map(write -> homeOf(write.member())).collect(Collectors.toCollection(HashSet::new));
        for (int number = 0; reached.size() < shards.size(); number++) {
            byte[] anyId = Limits.memberBytes(Integer.toString(number));
            if (reached.add(homeOf(anyId))) {
                all.add(Write.toShard(Write.Kind.REMOVE, anyId));
            }
        }
        return all;
    }

    private int homeOf(byte[] team) {
        return MemberHash.shardOf(team, shards.size());
    }
}
