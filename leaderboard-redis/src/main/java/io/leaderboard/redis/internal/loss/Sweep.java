package io.leaderboard.redis.internal.loss;

import io.leaderboard.internal.concurrent.Futures;
import java.lang.ref.WeakReference;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/**
 * Looks at some shards once a second, so that a store notices a loss even while nobody uses it. A server that goes back
 * loses its latest changes first, so the shard that changed last on each node is looked at every time. The others
 * take turns, which finds a shard that was evicted alone.
 */
final class Sweep {
    private static final int MAX_SHARDS = 100_000;
    private static final int IN_TURN = 64;
    private static final int IN_TURN_AFTER_A_LOSS = 2_048;
    private static final Comparator<SeenShard> BY_LAST_CHANGE = Comparator.comparingLong(SeenShard::lastChangeMillis);

    private final Collection<SeenShard> all;
    private final Prober prober;
    private final Consumer<SeenShard> afterLook;
    private final Consumer<SeenShard> forget;
    private final Set<SeenShard> changed = ConcurrentHashMap.newKeySet();
    private final Set<SeenShard> underWay = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean started = new AtomicBoolean();
    private final AtomicBoolean sawLoss = new AtomicBoolean();
    private volatile boolean closed;

    // Only the timer's thread uses these.
    private final Map<Integer, SeenShard> latestByNode = new HashMap<>();
    private Iterator<SeenShard> turn = Collections.emptyIterator();
    private int inTurn = IN_TURN;

    Sweep(Collection<SeenShard> all, Prober prober, Consumer<SeenShard> afterLook, Consumer<SeenShard> forget) {
        this.all = all;
        this.prober = prober;
        this.afterLook = afterLook;
        this.forget = forget;
    }

    void changed(SeenShard shard) {
        if (!changed.contains(shard)) {
            changed.add(shard);
            if (started.compareAndSet(false, true)) {
                later(new WeakReference<>(this));
            }
        }
    }

    /** Looks at all shards soon, because other boards may have lost data too. */
    void hurry() {
        sawLoss.set(true);
    }

    void close() {
        closed = true;
    }

    /** The reference is weak, so that a store that was never closed can still be garbage collected. */
    private static void later(WeakReference<Sweep> weak) {
        CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, Runnable::run).execute(() -> {
            Sweep sweep = weak.get();
            if (sweep != null && !sweep.closed) {
                later(weak);
                sweep.tick();
            }
        });
    }

    private void tick() {
        for (Iterator<SeenShard> each = changed.iterator(); each.hasNext(); ) {
            SeenShard shard = each.next();
            each.remove();
            latestByNode.merge(prober.nodeOf(shard.shard()), shard, BinaryOperator.maxBy(BY_LAST_CHANGE));
        }
        latestByNode.values().removeIf(SeenShard::isEmpty);
        if (all.size() > MAX_SHARDS) {
            forgetOldest();
        }

        boolean hurries = sawLoss.getAndSet(false) && inTurn == IN_TURN;
        if (hurries || !turn.hasNext()) {
            turn = all.iterator();
            inTurn = hurries ? IN_TURN_AFTER_A_LOSS : IN_TURN;
        }
        Set<SeenShard> due = new HashSet<>(latestByNode.values());
        for (int i = 0; i < inTurn && turn.hasNext(); i++) {
            due.add(turn.next());
        }
        due.stream().filter(underWay::add).forEach(this::look);
    }

    private void look(SeenShard shard) {
        Futures.onEnd(shard.glance(), (ignored, failure) -> {
            underWay.remove(shard);
            afterLook.accept(shard);
            if (failure != null) {
                LoggerFactory.getLogger(Sweep.class).debug("A shard could not be checked, and is tried again", failure);
            }
        });
    }

    /** The times are copied first, because they change while they are sorted. */
    private void forgetOldest() {
        long[] times =
                all.stream().mapToLong(SeenShard::lastChangeMillis).sorted().toArray();
        long oldestKept = times[Math.max(0, times.length - MAX_SHARDS * 9 / 10)];
        all.stream().filter(shard -> shard.lastChangeMillis() < oldestKept).forEach(forget);
    }
}
