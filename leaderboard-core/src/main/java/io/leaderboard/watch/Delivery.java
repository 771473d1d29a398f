package io.leaderboard.watch;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Flow;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One subscription. It keeps only the latest page instead of a queue, and signals from one thread at a time. */
final class Delivery<T> implements Flow.Subscription {

    private static final Logger LOG = LoggerFactory.getLogger(BoardWatch.class);

    private final Poller poller;
    private final Flow.Subscriber<? super T> subscriber;
    // It makes the subscriber's next item from the last page that it was given, if any, and the latest.
    private final BiFunction<@Nullable TopPage, TopPage, T> form;

    private @Nullable TopPage waiting;
    private @Nullable TopPage seen;
    private @Nullable Runnable ending;
    private long demand;
    private boolean cancelled;

    /** This starts as true, so that nothing is signalled during {@code onSubscribe}. */
    private boolean signalling = true;

    Delivery(Poller poller, Flow.Subscriber<? super T> subscriber, BiFunction<@Nullable TopPage, TopPage, T> form) {
        this.poller = poller;
        this.subscriber = requireNonNull(subscriber, "subscriber");
        this.form = form;
    }

    void start() {
        poller.add(this);
        signal(() -> subscriber.onSubscribe(this));
        synchronized (this) {
            signalling = false;
            wake();
        }
    }

    synchronized void offer(TopPage page) {
        waiting = page;
        wake();
    }

    synchronized void end(@Nullable Throwable failure) {
        if (ending == null) {
            ending = failure == null ? subscriber::onComplete : () -> subscriber.onError(failure);
            wake();
        }
    }

    @Override
    public synchronized void request(long count) {
        if (count <= 0) {
            end(new IllegalArgumentException("a request must be for at least one item, but is for " + count));
        } else {
            demand = demand + count < 0 ? Long.MAX_VALUE : demand + count;
            wake();
        }
    }

    @Override
    public void cancel() {
        synchronized (this) {
            cancelled = true;
        }
        poller.remove(this);
    }

    private boolean isDue() {
        return !cancelled && (ending != null || (waiting != null && demand > 0));
    }

    private void wake() {
        if (!signalling && isDue()) {
            signalling = true;
            poller.threads().execute(() -> {
                for (Runnable next = next(); next != null; next = next()) {
                    signal(next);
                }
            });
        }
    }

    private synchronized @Nullable Runnable next() {
        signalling = isDue();
        if (!signalling) {
            return null;
        }
        Runnable last = ending;
        if (last != null) {
            return () -> {
                cancel();
                last.run();
            };
        }
        TopPage before = seen;
        TopPage page = requireNonNull(waiting);
        seen = page;
        waiting = null;
        demand--;
        return () -> subscriber.onNext(form.apply(before, page));
    }

    private void signal(Runnable signal) {
        try {
            signal.run();
        } catch (RuntimeException | Error e) {
            cancel();
            LOG.warn("A subscriber failed, and its subscription is cancelled", e);
        }
    }
}
