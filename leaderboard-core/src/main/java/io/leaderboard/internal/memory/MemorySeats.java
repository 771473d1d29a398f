package io.leaderboard.internal.memory;

import io.leaderboard.internal.spi.shared.Seats;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Seats in maps, under one lock. */
final class MemorySeats implements Seats {
    private record Plan(Map<String, Seat> seats, Map<Seat, List<String>> cohorts, Map<Integer, Integer> taken) {
        Plan() {
            this(new HashMap<>(), new HashMap<>(), new HashMap<>());
        }
    }

    private final Gate gate;
    private final Map<String, Plan> plans = new HashMap<>();

    MemorySeats(Gate gate) {
        this.gate = gate;
    }

    @Override
    public synchronized CompletableFuture<Optional<Seat>> find(String plan, String member) {
        return gate.run(() -> Optional.ofNullable(plans.get(plan)).map(found -> found.seats.get(member)));
    }

    @Override
    public synchronized CompletableFuture<Seat> take(String plan, String member, int tier, int cohortSize) {
        return gate.run(() -> {
            Plan found = plans.computeIfAbsent(plan, ignored -> new Plan());
            return found.seats.computeIfAbsent(member, ignored -> {
                Seat seat = new Seat(tier, (found.taken.merge(tier, 1, Integer::sum) - 1) / cohortSize);
                found.cohorts.computeIfAbsent(seat, first -> new ArrayList<>()).add(member);
                return seat;
            });
        });
    }

    @Override
    public synchronized CompletableFuture<Optional<List<String>>> members(String plan, Seat seat) {
        return gate.run(() -> Optional.ofNullable(plans.get(plan))
                .map(found -> found.cohorts.get(seat))
                .map(List::copyOf));
    }

    @Override
    public synchronized CompletableFuture<Long> taken(String plan, int tier) {
        return gate.run(() -> (long) plans.getOrDefault(plan, new Plan()).taken.getOrDefault(tier, 0));
    }

    @Override
    public synchronized CompletableFuture<Void> put(String plan, Seat seat, List<String> members, long taken) {
        return gate.perform(() -> {
            Plan found = plans.computeIfAbsent(plan, ignored -> new Plan());
            members.forEach(member -> found.seats.put(member, seat));
            found.cohorts.put(seat, new ArrayList<>(members));
            found.taken.merge(seat.tier(), (int) taken, Math::max);
        });
    }

    @Override
    public synchronized CompletableFuture<Void> remove(String plan, String member) {
        return gate.perform(() -> Optional.ofNullable(plans.get(plan))
                .map(found -> found.cohorts.get(found.seats.remove(member)))
                .ifPresent(cohort -> cohort.remove(member)));
    }

    @Override
    public synchronized CompletableFuture<Void> drop(String plan) {
        return gate.perform(() -> plans.remove(plan));
    }
}
