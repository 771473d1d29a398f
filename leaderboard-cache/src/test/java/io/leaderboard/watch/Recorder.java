package io.leaderboard.watch;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.RankEntry;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** A subscriber that keeps what it is given. */
class Recorder<T> implements Flow.Subscriber<T> {
    final BlockingQueue<T> items = new LinkedBlockingQueue<>();
    final CompletableFuture<Void> end = new CompletableFuture<>();
    private final long demand;
    volatile Flow.Subscription subscription;

    Recorder(long demand) {
        this.demand = demand;
    }

    static <T> Recorder<T> of(Flow.Publisher<T> publisher) {
        return of(publisher, Long.MAX_VALUE);
    }

    static <T> Recorder<T> of(Flow.Publisher<T> publisher, long demand) {
        Recorder<T> recorder = new Recorder<>(demand);
        publisher.subscribe(recorder);
        return recorder;
    }

    static List<String> members(TopPage page) {
        return page.entries().stream().map(RankEntry::member).toList();
    }

    T next() throws InterruptedException {
        T item = items.poll(30, TimeUnit.SECONDS);
        assertThat(item).as("the next item").isNotNull();
        return item;
    }

    T until(Predicate<T> wanted) throws InterruptedException {
        T item = next();
        while (!wanted.test(item)) {
            item = next();
        }
        return item;
    }

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
        this.subscription = subscription;
        subscription.request(demand);
    }

    @Override
    public void onNext(T item) {
        items.add(item);
    }

    @Override
    public void onError(Throwable failure) {
        end.completeExceptionally(failure);
    }

    @Override
    public void onComplete() {
        end.complete(null);
    }
}
