package io.leaderboard.testkit.contract;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.leaderboard.Aggregation;
import io.leaderboard.RankStyle;
import io.leaderboard.SortOrder;
import io.leaderboard.testkit.BoardShape;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded runs of every write and read against the model. {@code -Dleaderboard.seed=N} starts from another seed. */
abstract class ModelContract extends Topic {
    private static final long FIRST_SEED = Long.getLong("leaderboard.seed", 0);
    private static final int SHAPES = 21;

    ModelContract(StoreContract contract) {
        super(contract);
    }

    @Override
    boolean comparesWithModel() {
        return true;
    }

    @Test
    void everyShapeAgreesWithTheModel() {
        seeds(FIRST_SEED, SHAPES).forEach(this::run);
    }

    @Test
    void everyShapeWithAnExactTopAgreesWithTheModel() {
        assumeTrue(isExact());
        seeds(FIRST_SEED, SHAPES).forEach(this::runWithExactTop);
    }

    static IntStream rounds() {
        return IntStream.range(1, 10);
    }

    @ParameterizedTest
    @MethodSource("rounds")
    @Tag("slow")
    void manyMoreSeedsAgreeWithTheModel(int round) {
        seeds(FIRST_SEED + round * (long) SHAPES, SHAPES).forEach(seed -> {
            run(seed);
            if (isExact()) {
                runWithExactTop(seed);
            }
        });
    }

    private void run(long seed) {
        Random random = random(seed);
        run(seed, shape(seed, random), random);
    }

    private void runWithExactTop(long seed) {
        Random random = random(seed);
        BoardShape shape = shape(seed, random);
        if (shape.rankStyle() != RankStyle.DENSE && shape.shards() <= 7) {
            run(seed, shape.withExactTop(1 + random.nextInt(shape.shards() == 1 ? 12 : 3)), random);
        }
    }

    /** Consecutive seeds give Random nearly the same first numbers. */
    private static Random random(long seed) {
        return new Random(new SplittableRandom(seed).nextLong());
    }

    private void run(long seed, BoardShape shape, Random random) {
        try {
            new ModelRun(shape, build(shape.applyTo(define())), clock, random).run();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("seed " + seed + ", " + shape + ": " + e.getMessage(), e);
        }
    }

    /** Any 21 seeds in a row pair each aggregation with each valid mix of rank style and shards. */
    private BoardShape shape(long seed, Random random) {
        int mix = Math.floorMod(seed, 7);
        RankStyle style = mix < 3 ? RankStyle.ORDINAL : mix < 6 ? RankStyle.COMPETITION : RankStyle.DENSE;
        List<SortOrder> order = Stream.generate(
                        () -> random.nextBoolean() ? SortOrder.HIGHEST_FIRST : SortOrder.LOWEST_FIRST)
                .limit(isExact() && random.nextBoolean() ? 2 + random.nextInt(4) : 1)
                .toList();
        int keepBest = Math.floorMod(seed, 4) == 1 ? 1 + random.nextInt(12) : 0;
        int shards = List.of(1, 7, 64).get(mix % 3);
        return new BoardShape(
                encoding(),
                List.of(Aggregation.values()).get(Math.floorMod(seed, 3)),
                order,
                style,
                random.nextInt(3),
                shards,
                keepBest);
    }
}
