package io.leaderboard.bench.clients;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What every contender has to deliver about a member. Ranks count from 1. */
public record Standing(String member, long rank, long score) {
    private record Scored(String member, double score) {}

    private static final Comparator<Scored> BEST_FIRST = Comparator.comparingDouble(Scored::score)
            .thenComparing(Scored::member)
            .reversed();

    /** Joins members with their indexes in a sorted set and their scores. */
    static List<Standing> of(List<String> members, IntToLongFunction index, IntToDoubleFunction score) {
        return IntStream.range(0, members.size())
                .mapToObj(i -> new Standing(members.get(i), index.applyAsLong(i) + 1, (long) score.applyAsDouble(i)))
                .toList();
    }

    /** Numbers a range that is in order already. */
    static <T> List<Standing> numbered(
            int offset, Iterable<T> range, Function<T, String> member, ToDoubleFunction<T> score) {
        List<Standing> standings = new ArrayList<>();
        for (T item : range) {
            standings.add(
                    new Standing(member.apply(item), offset + standings.size() + 1L, (long) score.applyAsDouble(item)));
        }
        return standings;
    }

    /** Ranks members by their scores, which are null for the unknown. */
    static List<Standing> sorted(List<String> members, List<? extends @Nullable Object> scores) {
        List<Scored> known = new ArrayList<>(members.size());
        for (int i = 0; i < members.size(); i++) {
            if (scores.get(i) instanceof Double score) {
                known.add(new Scored(members.get(i), score));
            }
        }
        known.sort(BEST_FIRST);
        return numbered(0, known, Scored::member, Scored::score);
    }
}
