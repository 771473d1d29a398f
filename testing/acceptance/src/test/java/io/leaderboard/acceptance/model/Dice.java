package io.leaderboard.acceptance.model;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** The random choices of one run. */
record Dice(Random random) {
    /** Mixes the seed, because {@link Random} starts alike for neighbouring ones. */
    Dice(long seed) {
        this(new Random(new SplittableRandom(seed).nextLong()));
    }

    boolean oneIn(int cases) {
        return random.nextInt(cases) == 0;
    }

    /** Both bounds are included. */
    int between(int low, int high) {
        return random.nextInt(low, high + 1);
    }

    <T> T anyOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    <T> T anyOf(T[] choices) {
        return anyOf(List.of(choices));
    }

    <T> Optional<T> onceIn(int cases, Supplier<T> value) {
        return oneIn(cases) ? Optional.of(value.get()) : Optional.empty();
    }
}
