package io.leaderboard.micrometer;

import static java.util.Objects.requireNonNull;

import io.leaderboard.LeaderboardListener;
import io.leaderboard.StoreException;
import io.leaderboard.SubmitResult;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Records calls, writes and batches. Make one for a registry, and give it to each board's builder and to the store's. */
public final class MetricsListener implements LeaderboardListener {
    private record Call(String board, String operation, String outcome) {}

    private record Write(String board, String outcome, String reason) {}

    private record Batches(DistributionSummary sizes, Timer times) {}

    private final MeterRegistry registry;
    private final Map<Call, Timer> calls = new ConcurrentHashMap<>();
    private final Map<Write, Counter> writes = new ConcurrentHashMap<>();
    private final Map<String, Batches> batches = new ConcurrentHashMap<>();
    private final AtomicInteger pending = new AtomicInteger();
    private final AtomicInteger unprotected = new AtomicInteger();

    /** Makes a listener that records in this registry. */
    public MetricsListener(MeterRegistry registry) {
        this.registry = requireNonNull(registry, "registry");
        Gauge.builder("leaderboard.queue.depth", pending::get)
                .description("Operations queued or in flight in the store when its latest batch ended")
                .register(registry);
        Gauge.builder("leaderboard.unprotected.primaries", unprotected::get)
                .description("Primaries whose writes no replica confirms, so that a failover can lose them")
                .register(registry);
    }

    @Override
    public void onCall(String board, String operation, Duration took, @Nullable Throwable failure) {
        calls.computeIfAbsent(new Call(board, operation, failure == null ? "ok" : cause(failure)), this::timer)
                .record(took);
    }

    @Override
    public void onWrite(String board, SubmitResult result) {
        String reason = result.rejection()
                .map(Enum::name)
                .or(() -> result.failure().map(MetricsListener::cause))
                .orElse("none");
        writes.computeIfAbsent(new Write(board, result.outcome().name(), reason), this::counter)
                .increment();
    }

    @Override
    public void onDataLoss(String board, String partition) {
        Counter.builder("leaderboard.data.losses")
                .description("Boards and partitions whose scores the store has lost without a trace")
                .tag("board", board)
                .register(registry)
                .increment();
    }

    @Override
    public void onBatch(String board, int writes, int pending, Duration took) {
        Batches meters = batches.computeIfAbsent(board, this::batches);
        meters.sizes().record(writes);
        meters.times().record(took);
        this.pending.set(pending);
    }

    @Override
    public void onUnprotected(List<String> primaries) {
        unprotected.set(primaries.size());
    }

    private Timer timer(Call call) {
        return Timer.builder("leaderboard.calls")
                .description("Calls on a board, as its caller sees them")
                .tags("board", call.board(), "operation", call.operation(), "outcome", lower(call.outcome()))
                .register(registry);
    }

    private Counter counter(Write write) {
        return Counter.builder("leaderboard.writes")
                .description("Submissions and corrections, by how they ended")
                .tags("board", write.board(), "outcome", lower(write.outcome()), "reason", lower(write.reason()))
                .register(registry);
    }

    private Batches batches(String board) {
        return new Batches(
                DistributionSummary.builder("leaderboard.batch.size")
                        .description("Writes in a batch")
                        .tag("board", board)
                        .register(registry),
                Timer.builder("leaderboard.batch.time")
                        .description("A batch's time in the store")
                        .tag("board", board)
                        .register(registry));
    }

    private static String cause(Throwable failure) {
        return failure instanceof StoreException store ? store.reason().name() : "error";
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
