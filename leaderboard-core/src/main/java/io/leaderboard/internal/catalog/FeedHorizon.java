package io.leaderboard.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.MaintenanceSettings;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.StoredText;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The time that takes the clock's place on a board that consumer groups feed. Housekeeping moves it up to the slowest
 * group, and then does only what is due by that time. A write from a log is late only if it is late by that time.
 *
 * <p>The horizon is stored and never goes back. So it still refuses late records for a partition that has been dropped
 * with its floors, whose periods would otherwise be filled and settled again.
 */
public final class FeedHorizon {
    private static final Logger LOG = LoggerFactory.getLogger(FeedHorizon.class);
    private static final String KEY = "horizon";
    private static final Duration WARN_AFTER = Duration.ofMinutes(10);

    /** The plans for many partitions share one reading, but a long run must notice that a replay has begun. */
    private static final long SHARED_FOR_NANOS = Duration.ofMillis(100).toNanos();

    private record Reading(long nanos, CompletableFuture<Instant> limit) {}

    private final Registration board;
    private final Losses losses;
    private final Feeds feeds;
    private volatile @Nullable Reading last;

    FeedHorizon(KnownRecords known) {
        board = known.board();
        losses = known.losses();
        feeds = new Feeds(known);
    }

    /** Returns the horizon, which is the epoch until it is first moved. */
    public CompletableFuture<Instant> stored() {
        return records().get(KEY).thenApply(FeedHorizon::parse);
    }

    /** Returns whether a period's grace has run out, for the board's groups too. */
    public CompletableFuture<Boolean> hasLapsed(Period period) {
        Duration grace = board.maintenance().grace();
        // A period of teams changes until it has been worked out from the members' final standings.
        if (!period.isOverFor(grace, losses.closingTime(board.now()))
                || board.settings().ranksTeams()) {
            return completedFuture(false);
        }
        return inForce().thenApply(horizon -> period.isOverFor(grace, horizon));
    }

    /** Returns the horizon, or the latest of all times if no group feeds the board. */
    public CompletableFuture<Instant> inForce() {
        return feeds.groups().thenCompose(groups -> groups.isEmpty() ? completedFuture(Instant.MAX) : stored());
    }

    /** Returns the time that decides which periods are still open: the clock's, unless a group holds the board back. */
    public CompletableFuture<Instant> present() {
        Instant now = board.now();
        return board.maintenance().grace() == null
                ? completedFuture(now)
                : inForce().thenApply(horizon -> earlier(now, horizon));
    }

    /** Returns a time up to which housekeeping may act: the given one, unless a group holds the board back. */
    public CompletableFuture<Instant> limit(Instant now) {
        Reading reading = last;
        if (reading == null || System.nanoTime() - reading.nanos > SHARED_FOR_NANOS) {
            reading = new Reading(System.nanoTime(), feeds.statuses().thenCompose(this::limitBy));
            last = reading;
        }
        return reading.limit.thenApply(limit -> earlier(now, limit));
    }

    /** Moves the horizon up to the slowest group. */
    public CompletableFuture<Void> advance() {
        long began = System.nanoTime();
        Instant now = board.clockCheck().reached();
        return feeds.statuses().thenCompose(statuses -> {
            statuses.forEach(status -> warnIfFarBehind(status, now));
            return (statuses.isEmpty() ? Futures.done() : raise(earlier(now, slowest(statuses))))
                    .thenRun(() -> last = new Reading(began, limitBy(statuses)));
        });
    }

    /** A partition's floors go with it. Without a group, nothing has moved the horizon that must stand in for them. */
    CompletableFuture<Void> beforeDropping(ShardSetAddress partition) {
        Instant now = losses.closingTime(board.clockCheck().reached());
        if (board.maintenance().grace() == null || board.catalog().isKnownDeleted()) {
            return Futures.done();
        }
        CompletableFuture<Boolean> hasClosed =
                partition.records(StoredKind.FLOORS).hasAny();
        return hasClosed
                .thenCombine(feeds.groups(), (closed, groups) -> closed && groups.isEmpty())
                .thenCompose(due -> due ? raise(now) : Futures.done());
    }

    private CompletableFuture<Void> raise(Instant time) {
        long millis = time.toEpochMilli();
        return records()
                .putIf(KEY, Long.toString(millis), stored -> parse(stored).toEpochMilli() < millis);
    }

    private CompletableFuture<Instant> limitBy(List<Feeds.Status> statuses) {
        return statuses.isEmpty()
                ? completedFuture(Instant.MAX)
                : stored().thenApply(horizon -> earlier(horizon, slowest(statuses)));
    }

    private void warnIfFarBehind(Feeds.Status status, Instant now) {
        MaintenanceSettings own = board.maintenance();
        if (status.storedUntil().plus(WARN_AFTER).isBefore(now)
                && (own.grace() != null || own.retention() != null || own.idle() != null)) {
            LOG.warn(
                    "Housekeeping of board '{}' waits for the consumer group '{}', which is behind in the topic '{}'. If the group is retired, call housekeeping().forgetConsumerGroup, or run the command forget-group",
                    board.name(),
                    status.group(),
                    status.topic());
        }
    }

    private Ledger records() {
        return board.records(StoredKind.HORIZON);
    }

    private static Instant parse(Optional<String> record) {
        return record.map(text -> Instant.ofEpochMilli(StoredText.number("horizon of the consumer groups", text)))
                .orElse(Instant.EPOCH);
    }

    private static Instant slowest(List<Feeds.Status> statuses) {
        return statuses.stream().map(Feeds.Status::storedUntil).reduce(Instant.MAX, FeedHorizon::earlier);
    }

    private static Instant earlier(Instant one, Instant other) {
        return one.isBefore(other) ? one : other;
    }
}
