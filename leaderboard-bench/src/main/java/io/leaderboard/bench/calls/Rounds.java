package io.leaderboard.bench.calls;

import io.leaderboard.bench.report.Spread;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/** How often and for how long the contenders of a row take turns. */
record Rounds(int count, int turnMillis) {
    private static final int WARM_UP = 2;

    /** What each contender measured, round by round. */
    record Results<T>(List<T> library, List<T> peer) {
        double library(ToDoubleFunction<T> figure) {
            return Spread.of(figures(library, figure)).median();
        }

        double peer(ToDoubleFunction<T> figure) {
            return Spread.of(figures(peer, figure)).median();
        }

        Spread ratio(ToDoubleFunction<T> figure) {
            return Spread.ofRatios(figures(library, figure), figures(peer, figure));
        }

        private List<Double> figures(List<T> turns, ToDoubleFunction<T> figure) {
            return turns.stream().map(figure::applyAsDouble).toList();
        }
    }

    /** Lets the two take turns. Each goes first in every other round. */
    <T> Results<T> compare(Supplier<T> library, Supplier<T> peer) {
        List<T> ours = new ArrayList<>();
        List<T> theirs = new ArrayList<>();
        for (int round = 0; round < WARM_UP + count; round++) {
            if (round % 2 == 0) {
                ours.add(library.get());
                theirs.add(peer.get());
            } else {
                theirs.add(peer.get());
                ours.add(library.get());
            }
        }
        return new Results<>(ours.subList(WARM_UP, ours.size()), theirs.subList(WARM_UP, theirs.size()));
    }

    /** Repeats a call for one turn, and returns how often it ran. */
    long repeat(Runnable call) {
        long start = System.nanoTime();
        long calls = 0;
        do {
            call.run();
            calls++;
        } while (System.nanoTime() - start < TimeUnit.MILLISECONDS.toNanos(turnMillis));
        return calls;
    }
}
