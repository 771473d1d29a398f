package io.leaderboard.examples.season;

import io.leaderboard.Settlement;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Pays the best three of each season. The set stands for a table with a unique constraint. */
final class Rewards implements Settlement.Handler {
    private static final List<Integer> COINS = List.of(500, 200, 100);

    private final Set<String> paid = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean hasFailed = new AtomicBoolean();
    private final Consumer<String> log;
    private final Runnable onSettled;

    Rewards(Consumer<String> log, Runnable onSettled) {
        this.log = log;
        this.onSettled = onSettled;
    }

    @Override
    public void settle(Settlement settlement) {
        String season =
                settlement.partition().orElseThrow() + " " + settlement.period().id();
        settlement.standings().takeWhile(entry -> entry.rank() <= COINS.size()).forEach(entry -> {
            if (paid.add(settlement.key() + " " + entry.member())) {
                log.accept(season + ": #" + entry.rank() + " " + entry.member() + " gets "
                        + COINS.get((int) entry.rank() - 1) + " coins");
            } else {
                log.accept(season + ": " + entry.member() + " has been paid already");
            }
            if (entry.rank() == 2 && !hasFailed.getAndSet(true)) {
                log.accept(season + ": the handler fails between a payment and its checkpoint");
                throw new IllegalStateException("a failure on purpose");
            }
            settlement.checkpoint(entry);
        });
        onSettled.run();
    }
}
