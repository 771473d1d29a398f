package io.leaderboard.testkit;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;

/** Takes one item from a publisher. */
public record FirstItem<T>(CompletableFuture<T> item) implements Flow.Subscriber<T> {
    public static <T> CompletableFuture<T> of(Flow.Publisher<T> publisher) {
        FirstItem<T> first = new FirstItem<>(new CompletableFuture<>());
        publisher.subscribe(first);
        return first.item;
    }

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
        subscription.request(1);
    }

    @Override
    public void onNext(T next) {
        item.complete(next);
    }

    @Override
    public void onError(Throwable failure) {
        item.completeExceptionally(failure);
    }

    @Override
    public void onComplete() {
        item.completeExceptionally(new AssertionError("the publisher has ended without an item"));
    }
}
