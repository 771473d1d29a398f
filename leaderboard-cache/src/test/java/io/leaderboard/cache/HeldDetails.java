package io.leaderboard.cache;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A look-up that holds its rebuild up for as long as a test wants, with the board read and the lease taken. */
final class HeldDetails implements DetailsSource {
    private final CompletableFuture<Boolean> entered = new CompletableFuture<>();
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();
    private volatile boolean holding;

    HeldDetails hold() {
        holding = true;
        return this;
    }

    void awaitEntry() {
        Fixture.await(entered);
    }

    void release() {
        released.complete(true);
    }

    @Override
    public Map<String, Map<String, String>> detailsOf(List<String> members) {
        if (holding && entered.complete(true)) {
            Fixture.await(released);
        }
        return Map.of();
    }
}
