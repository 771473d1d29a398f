package io.leaderboard.watch;

import static java.util.Objects.requireNonNull;

import io.leaderboard.Ranking;
import io.leaderboard.internal.value.Limits;
import java.time.Duration;
import java.util.concurrent.Flow;

/**
 * Publishes the top of a ranking whenever it changes, whichever process wrote to it. Thread-safe.
 *
 * <p>Make one watch for a ranking and share it. While it has subscribers it checks the board's write counters once in
 * each interval, and reads the top only if they have moved. Without subscribers it does nothing.
 *
 * <p>A subscriber first gets the present state. One that is slow, or has requested nothing, skips to the latest state and
 * delays nobody else, so {@code onNext} may block. An outage does not end a subscription: the last page comes again as
 * {@code STALE}. Deleting the board or closing its store ends it with {@code onError}.
 *
 * <p>A blocked {@code onNext} occupies one of the 256 daemon threads that the watches of a store share, so others are delayed once all
 * of these are blocked. If a subscriber throws, its subscription is cancelled. A check that takes more than 2 s counts as an outage.
 * If the watch has never read a page, subscribers then get an empty one, marked {@code UNAVAILABLE}.
 *
 * <p>On a cached board, the watch ignores the snapshot and the overload switch. It looks up details with each read, so a changed name
 * shows after the next write.
 */
public final class BoardWatch implements AutoCloseable {
    private static final Duration DEFAULT_INTERVAL = Duration.ofMillis(250);

    private final Poller poller;

    private BoardWatch(Poller poller) {
        this.poller = poller;
    }

    /** Watches the best {@code size} entries of a board, view, period or partition, cached or not, four times a second. */
    public static BoardWatch of(Ranking ranking, int size) {
        return of(ranking, size, DEFAULT_INTERVAL);
    }

    /**
     * Watches with another pause between checks.
     *
     * @param size 1 to 10,000
     * @param interval 10 ms to an hour
     */
    public static BoardWatch of(Ranking ranking, int size, Duration interval) {
        Limits.checkRange("size", size, 1, Limits.MAX_PAGE);
        Limits.checkRange("interval", interval, Duration.ofMillis(10), Duration.ofHours(1));
        return new BoardWatch(new Poller(Target.of(requireNonNull(ranking, "ranking"), size), interval));
    }

    /** Returns the publisher of whole pages. */
    public Flow.Publisher<TopPage> pages() {
        return subscriber -> new Delivery<TopPage>(poller, subscriber, (seen, latest) -> latest).start();
    }

    /** Returns the publisher of differences, each from the last page that its subscriber was given. */
    public Flow.Publisher<TopDifference> differences() {
        return subscriber ->
                new Delivery<TopDifference>(poller, subscriber, (seen, latest) -> latest.since(seen)).start();
    }

    /** Returns the number of subscribers. */
    public int subscribers() {
        return poller.subscribers();
    }

    /** Completes every subscription, later ones included. */
    @Override
    public void close() {
        poller.end(null);
    }
}
