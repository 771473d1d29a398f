package io.leaderboard.internal.model;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.archive.ArchiveException;
import io.leaderboard.archive.Tier;
import io.leaderboard.internal.concurrent.DaemonThreads;
import io.leaderboard.internal.model.period.AllTime;
import io.leaderboard.internal.model.period.Rolling;
import io.leaderboard.internal.model.period.Schedule;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A handle's archive tiers, and the threads for their blocking reads. The threads exist only while there is work. */
public final class Tiers {
    public static final Tiers NONE = new Tiers(List.of());

    private static final int THREADS = 8;
    private static final int WAITING_READS = 1_000;

    private final List<Tier> all;
    private final ThreadPoolExecutor readers = DaemonThreads.pool("archive", THREADS, WAITING_READS);

    public Tiers(List<Tier> all) {
        this.all = List.copyOf(all);

        if (all.stream().map(Tier::archive).distinct().count() < all.size()) {
            throw new IllegalArgumentException("each tier needs an archive of its own, but one is given twice");
        }
        for (int i = 1; i < all.size(); i++) {
            Duration before = all.get(i - 1).retention().orElse(null);
            Duration own = all.get(i).retention().orElse(null);
            if (before == null || (own != null && own.compareTo(before) <= 0)) {
                throw new IllegalArgumentException("each tier must keep periods longer than the one before, but tier "
                        + i + " has the retention " + text(before) + " and the next " + text(own));
            }
        }
    }

    /** Returns false for all time and for rolling windows, because their periods never finish. */
    public static boolean canArchive(Schedule schedule) {
        return !(schedule instanceof AllTime || schedule instanceof Rolling);
    }

    /** Throws if the tiers make no sense for a board with these settings. */
    public void checkFor(List<Schedule> resets, @Nullable Duration retention) {
        if (all.isEmpty()) {
            return;
        }
        if (resets.stream().noneMatch(Tiers::canArchive)) {
            throw new IllegalArgumentException("archive needs a reset whose periods end, but resets is " + resets);
        }
        Duration first = all.get(0).retention().orElse(null);
        if (first != null && retention != null && first.compareTo(retention) <= 0) {
            throw new IllegalArgumentException(
                    "the first tier must keep periods longer than the store, but its retention is " + first
                            + " and the board's " + retention);
        }
    }

    public List<Tier> all() {
        return all;
    }

    public boolean isEmpty() {
        return all.isEmpty();
    }

    public <T> CompletableFuture<T> call(Supplier<T> blocking) {
        try {
            return CompletableFuture.supplyAsync(blocking, readers);
        } catch (RejectedExecutionException e) {
            return failedFuture(new ArchiveException(WAITING_READS + " reads are waiting for the archives already", e));
        }
    }

    @Override
    public String toString() {
        return all.stream()
                .map(tier -> text(tier.retention().orElse(null)) + "/" + rowsKept(tier))
                .collect(Collectors.joining(","));
    }

    private static String text(@Nullable Duration retention) {
        return retention == null ? "for good" : retention.toString();
    }

    public static long rowsKept(Tier tier) {
        return tier.keepBest().isPresent() ? tier.keepBest().getAsInt() : Long.MAX_VALUE;
    }
}
