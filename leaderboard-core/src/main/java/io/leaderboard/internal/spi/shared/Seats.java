package io.leaderboard.internal.spi.shared;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Seats members in cohorts of one size. A plan is the seats of one period; its name is printable ASCII without braces. */
public interface Seats {
    /** A cohort of a tier. Both count from 0. */
    record Seat(int tier, int cohort) {}

    CompletableFuture<Optional<Seat>> find(String plan, String member);

    /** Gives a member the next seat of a tier, unless it has one in any tier. Returns the seat that it has. */
    CompletableFuture<Seat> take(String plan, String member, int tier, int cohortSize);

    /** Returns a cohort's members in the order in which they came, or nothing if it has not begun. */
    CompletableFuture<Optional<List<String>>> members(String plan, Seat seat);

    /** Returns how many seats of a tier have been given out, with those that are empty again. */
    CompletableFuture<Long> taken(String plan, int tier);

    /** Stores a cohort that another plan has, and how many seats of its tier have been given out. */
    CompletableFuture<Void> put(String plan, Seat seat, List<String> members, long taken);

    /** Takes a member off its seat, which stays empty. */
    CompletableFuture<Void> remove(String plan, String member);

    CompletableFuture<Void> drop(String plan);
}
