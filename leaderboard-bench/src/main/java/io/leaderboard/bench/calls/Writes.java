package io.leaderboard.bench.calls;

import io.leaderboard.Leaderboard;
import io.leaderboard.Ranking;
import io.leaderboard.Reset;
import io.leaderboard.bench.data.Members;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Random writes to one board. It follows the scores of the first members, to show that no contender left out work. */
final class Writes {
    private static final int FOLLOWED = 100;

    private final Leaderboard board;
    private final Variant variant;
    private final int size;
    private final boolean withIds;
    private final long[] expected;
    private final SplittableRandom random = new SplittableRandom();

    Writes(Leaderboard board, Variant variant, int size, boolean withIds) {
        this.board = board;
        this.variant = variant;
        this.size = size;
        this.withIds = withIds;
        expected = IntStream.range(0, FOLLOWED)
                .mapToLong(index -> score(board, index))
                .toArray();
    }

    void writeAny(Contender contender) {
        write(contender, random.nextInt(size));
    }

    /** Lets each contender write each followed member, and fails unless the library then reads the right scores. */
    void check(Contender... contenders) {
        for (int index = 0; index < FOLLOWED; index++) {
            for (Contender contender : contenders) {
                write(contender, index);
            }
            for (Reset reset : board.resets()) {
                long found = score(board.view(reset), index);
                if (found != expected[index]) {
                    throw new IllegalStateException("%s has %s instead of %s on %s, %s"
                            .formatted(Members.id(index), found, expected[index], board.name(), reset));
                }
            }
        }
    }

    private void write(Contender contender, int index) {
        long value = variant.anyValue(random);
        contender.write(Members.id(index), value, withIds ? Long.toHexString(random.nextLong()) : null);
        if (index < FOLLOWED) {
            expected[index] = variant.combine(expected[index], value);
        }
    }

    private static long score(Ranking ranking, int index) {
        return ranking.entry(Members.id(index)).orElseThrow().score().longValue();
    }
}
