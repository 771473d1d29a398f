package io.leaderboard.internal.memory;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.model.Scores;
import io.leaderboard.internal.spi.Aggregator;
import io.leaderboard.internal.spi.TableRow.Step;
import io.leaderboard.internal.spi.TableRow.Sum;
import io.leaderboard.internal.spi.Write;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What each member of a rolling window scored in each step. Not thread-safe. */
final class MemoryWindow {

    private record Due(long step, ByteBuffer member) {}

    private static final class Steps {

        final byte[] id;
        final TreeMap<Long, Sum> byStart = new TreeMap<>();
        long due;

        Steps(byte[] id) {
            this.id = id;
        }
    }

    private final ScoreCodec codec;
    private final MemoryTable totals;
    private final Map<ByteBuffer, Steps> members = new HashMap<>();
    private final TreeSet<Due> dues =
            new TreeSet<>(Comparator.comparingLong(Due::step).thenComparing(Due::member));

    MemoryWindow(ScoreCodec codec, MemoryTable totals) {
        this.codec = codec;
        this.totals = totals;
    }

    boolean isBehind(long oldest) {
        return !dues.isEmpty() && dues.first().step < oldest;
    }

    /** Returns the step as it would be after the write, or null on overflow. */
    @Nullable
    Sum combined(Write write, long start) {
        Steps steps = members.get(ByteBuffer.wrap(write.member()));
        return Aggregator.step(codec, steps == null ? null : steps.byStart.get(start), write);
    }

    void put(byte[] member, long start, Sum step) {
        Steps steps = members.computeIfAbsent(ByteBuffer.wrap(member), ignored -> new Steps(member));
        if (steps.byStart.put(start, step) == null) {
            setDue(steps, steps.byStart.firstKey());
        }
    }

    List<Step> stepsOf(byte[] member) {
        Steps steps = members.getOrDefault(ByteBuffer.wrap(member), new Steps(member));
        return steps.byStart.entrySet().stream()
                .map(step -> new Step(step.getKey(), step.getValue()))
                .toList();
    }

    void forget(byte[] member) {
        Steps steps = members.remove(ByteBuffer.wrap(member));
        if (steps != null) {
            dues.remove(new Due(steps.due, ByteBuffer.wrap(member)));
        }
    }

    /** Subtracts the expired steps of up to {@code limit} members, and returns whether more remain. */
    boolean roll(long oldest, int limit) {
        for (int i = 0; i < limit && isBehind(oldest); i++) {
            expire(requireNonNull(members.get(dues.first().member)).id, oldest);
        }
        return isBehind(oldest);
    }

    /** Subtracts the steps that have left the window from a member's score. */
    void expire(byte[] member, long oldest) {
        Steps steps = members.get(ByteBuffer.wrap(member));
        if (steps == null || steps.due >= oldest) {
            return;
        }
        NavigableMap<Long, Sum> kept = steps.byStart.tailMap(oldest, true);
        if (kept.isEmpty()) {
            forget(member);
            totals.remove(member);
            return;
        }
        Map<Long, Sum> gone = steps.byStart.headMap(oldest);
        Position before = requireNonNull(totals.find(member));
        long[] rest = total(
                List.of(codec.score(before)),
                gone.values().stream().map(Sum::score).toList());
        if (rest == null) {
            // The remaining total would overflow, so these steps stay until more steps have expired.
            setDue(steps, oldest);
            return;
        }
        gone.clear();
        Sum timed = Aggregator.timingStep(kept.values());
        Position position = codec.place(rest, timed.nanos(), member).withMetadata(before.metadata());
        totals.put(member, timed.onlyZeros() ? codec.onlyZeros(position) : position);
        setDue(steps, kept.firstKey());
    }

    private void setDue(Steps steps, long due) {
        ByteBuffer member = ByteBuffer.wrap(steps.id);
        dues.remove(new Due(steps.due, member));
        steps.due = due;
        dues.add(new Due(due, member));
    }

    /** Returns null if the codec cannot hold the result. */
    private long @Nullable [] total(List<long[]> added, List<long[]> subtracted) {
        long[] total = Scores.total(codec.columns(), added, subtracted);
        return total != null && codec.holds(total) ? total : null;
    }
}
