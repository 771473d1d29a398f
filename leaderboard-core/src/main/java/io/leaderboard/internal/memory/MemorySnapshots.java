package io.leaderboard.internal.memory;

import io.leaderboard.internal.spi.shared.Snapshots;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Snapshots in a map. */
final class MemorySnapshots implements Snapshots {
    private static final long SWEEP_MILLIS = 10_000;

    private record Document(String token, byte[] body, long untilMillis) {}

    private final Gate gate;
    private final Clock clock;
    private final MemoryLeases leases;
    private final Map<String, Document> documents = new ConcurrentHashMap<>();

    private record Indexed(String index, String entry) {}

    private final Map<Indexed, Long> expiries = new ConcurrentHashMap<>();
    private volatile long sweepAt;

    MemorySnapshots(Gate gate, Clock clock, MemoryLeases leases) {
        this.gate = gate;
        this.clock = clock;
        this.leases = leases;
    }

    @Override
    public CompletableFuture<Optional<Stored>> read(String name, String knownToken) {
        return gate.run(() -> {
            long now = clock.millis();
            sweep(now);
            return Optional.ofNullable(documents.get(name))
                    .filter(found -> found.untilMillis() > now)
                    .map(found -> new Stored(
                            found.token(),
                            Duration.ofMillis(found.untilMillis() - now),
                            found.token().equals(knownToken) ? new byte[0] : found.body()));
        });
    }

    @Override
    public CompletableFuture<Void> publish(String name, String token, byte[] body, Duration afterLease) {
        return leases.releaseAfter(
                name,
                token,
                leaseEnd -> documents.put(name, new Document(token, body, leaseEnd + afterLease.toMillis())));
    }

    @Override
    public CompletableFuture<Void> drop(String name) {
        leases.revoke(name);
        return gate.perform(() -> documents.remove(name));
    }

    @Override
    public CompletableFuture<Void> list(String index, String entry, Duration lifetime) {
        long until = clock.millis() + lifetime.toMillis();
        return gate.perform(
                () -> expiries.merge(new Indexed(index, entry), until, (old, own) -> Math.max(old + 1, own)));
    }

    @Override
    public CompletableFuture<IndexPage> scan(String index, String cursor) {
        return gate.run(() -> new IndexPage(
                expiries.entrySet().stream()
                        .filter(each -> each.getKey().index().equals(index))
                        .map(each -> new Listed(each.getKey().entry(), each.getValue()))
                        .toList(),
                "",
                clock.millis()));
    }

    @Override
    public CompletableFuture<Void> unlist(String index, Listed listed) {
        return gate.perform(() -> expiries.remove(new Indexed(index, listed.entry()), listed.untilMillis()));
    }

    private void sweep(long now) {
        if (now >= sweepAt) {
            sweepAt = now + SWEEP_MILLIS;
            documents.values().removeIf(document -> document.untilMillis() <= now);
            expiries.values().removeIf(until -> until <= now);
        }
    }
}
