package io.leaderboard.redis.internal.batch;

import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Write;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Chooses which writes share a script call. It may reorder writes, but never two writes of the same member. */
final class Grouping {
    private static final int MAX_WRITES = 128;
    /** Most of these touch no sorted set, so more of them fit the same time. A write's number must fit a byte. */
    private static final int MAX_EXACT_TOP_WRITES = 255;

    private static final int MAX_STEP_REPLACING_WRITES = 4;
    private static final int MAX_PASSED = 512;

    /** The writes of one call, each with the request that it belongs to. */
    record Group(List<Write> writes, List<WriteRequest> owners) {}

    private Grouping() {}

    /** Returns the indexes of one caller's writes, in an order that puts those to the same tables together. */
    static int[] order(List<Write> writes) {
        List<Table> first = writes.isEmpty() ? List.of() : writes.get(0).targets();
        // The steps of a log stay in the log's order.
        if (writes.stream().allMatch(write -> write.targets().equals(first))
                || writes.stream().anyMatch(write -> write.step() != null)) {
            return IntStream.range(0, writes.size()).toArray();
        }
        List<List<Integer>> runs = new ArrayList<>();
        Map<List<Table>, TreeSet<Integer>> runsByTargets = new HashMap<>();
        Map<ByteBuffer, Integer> lastRuns = new HashMap<>();
        for (int i = 0; i < writes.size(); i++) {
            Write write = writes.get(i);
            TreeSet<Integer> fitting = runsByTargets.computeIfAbsent(write.targets(), ignored -> new TreeSet<>());
            Integer run = fitting.ceiling(lastRuns.getOrDefault(member(write), 0));
            if (run == null) {
                run = runs.size();
                runs.add(new ArrayList<>());
                fitting.add(run);
            }
            runs.get(run).add(i);
            lastRuns.put(member(write), run);
        }
        return runs.stream().flatMap(List::stream).mapToInt(Integer::intValue).toArray();
    }

    /** Takes the first waiting write and the later ones that can share its call. It skips single writes that cannot. */
    static Group takeFrom(ArrayDeque<WriteRequest> waiting) {
        int likely = Math.min(MAX_WRITES, waiting.size() - 1 + waiting.element().items);
        Group group = new Group(new ArrayList<>(likely), new ArrayList<>(likely));
        List<WriteRequest> passed = new ArrayList<>();
        Set<ByteBuffer> passedMembers = new HashSet<>();
        int limit = 1;
        while (!waiting.isEmpty() && group.writes.size() < limit) {
            WriteRequest request = waiting.element();
            if (!request.hasWaiting()) {
                waiting.remove();
            } else if (group.writes.isEmpty()
                    || (canJoin(group, request)
                            && (passed.isEmpty() || !passedMembers.contains(member(request.peek()))))) {
                group.writes.add(request.take());
                group.owners.add(request);
                limit = group.writes.size() == 1 ? limit(group) : limit;
            } else if (request.items == 1 && request.peek().step() == null && passed.size() < MAX_PASSED) {
                passedMembers.add(member(request.peek()));
                passed.add(waiting.remove());
            } else {
                break;
            }
        }
        for (int i = passed.size() - 1; i >= 0; i--) {
            waiting.addFirst(passed.get(i));
        }
        return group;
    }

    private static ByteBuffer member(Write write) {
        return ByteBuffer.wrap(write.member());
    }

    private static int limit(Group group) {
        Write first = group.writes.get(0);
        if (first.rewrite() != null) {
            // A revocation can replace a whole log. Any other caller has bounded its rewrites together.
            return first.event() == null ? MAX_WRITES : 1;
        }
        if (group.owners.get(0).shard.rules().exactTop() != null
                && first.targets().size() == 1) {
            return MAX_EXACT_TOP_WRITES;
        }
        return replacesSteps(first) ? MAX_STEP_REPLACING_WRITES : MAX_WRITES;
    }

    /** Such a write removes every step that the member has in a window, which can be thousands. */
    private static boolean replacesSteps(Write write) {
        return !write.kind().combines() && write.targets().stream().anyMatch(table -> table.window() != null);
    }

    private static boolean canJoin(Group group, WriteRequest next) {
        Write first = group.writes.get(0);
        Write write = next.peek();
        return WriteFormat.shareScript(write.kind(), first.kind())
                && write.targets().equals(first.targets())
                && replacesSteps(write) == replacesSteps(first)
                && next.shard
                        .rules()
                        .eventIdRetention()
                        .equals(group.owners.get(0).shard.rules().eventIdRetention())
                && follows(group.writes.get(group.writes.size() - 1), write);
    }

    /** The script checks only a batch's first step and stores only its last, so the steps must have no gap. */
    private static boolean follows(Write last, Write next) {
        Write.Step before = last.step();
        Write.Step step = next.step();
        if (before == null || step == null) {
            return before == null && step == null;
        }
        return before.to() == step.from() && before.source().equals(step.source());
    }
}
