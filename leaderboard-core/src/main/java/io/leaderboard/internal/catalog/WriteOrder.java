package io.leaderboard.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.StoreException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.LayoutChanged;
import io.leaderboard.internal.spi.Write;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides when a handle's write may start. A shard applies writes in the order in which it gets them, so a write waits here only
 * if it could otherwise pass an earlier one. The usual write waits for nothing and takes no lock.
 *
 * <ul>
 *   <li>A call of several steps has not yet given its last step to the shard. So the member's later calls wait in a line behind it.
 *   <li>After a change of the settings, writes go to other shards or queues. So they wait until all earlier ones have ended, or have
 *       been turned away. Those keep their numbers, and start again first.
 * </ul>
 */
public final class WriteOrder {
    /** The way to a shard set's shards. */
    interface Route {
        CompletableFuture<List<Ack>> send(BoardState state, List<Write> writes);

        /** Returns the index of each write's shard. */
        int[] homes(BoardState state, List<Write> writes);
    }

    private final Supplier<BoardState> states;
    private final ClockCheck clock;

    // A member has a line while one of its calls holds the others back. A call returns what the next must wait for.
    private final Map<String, Queue<Supplier<CompletableFuture<?>>>> lines = new ConcurrentHashMap<>();
    private final Queue<Turn<?>> held = new PriorityQueue<>(Comparator.comparingLong(turn -> turn.number));
    private final AtomicLong numbers = new AtomicLong();
    private final AtomicInteger underWay = new AtomicInteger();
    private volatile boolean holding;
    private boolean awaitsEarlier;
    private boolean releasing;

    WriteOrder(Supplier<BoardState> states, ClockCheck clock) {
        this.states = states;
        this.clock = clock;
    }

    /** Runs a member's call of several steps in its turn. The steps must write without naming the member, or they wait for ever. */
    public <T> CompletableFuture<T> alone(String member, Supplier<CompletableFuture<T>> steps) {
        CompletableFuture<T> result = new CompletableFuture<>();
        lineUp(member, () -> {
            Futures.onEnd(Futures.attempt(steps), (value, failure) -> Futures.complete(result, value, failure));
            return result;
        });
        return result;
    }

    /** Sends writes in their turn. See {@link ShardWriter#apply(String, BoardState, UnaryOperator, Write, Function)}. */
    @SuppressWarnings("FutureReturnValueIgnored")
    <T> CompletableFuture<T> send(
            Route route,
            @Nullable String member,
            BoardState preparedIn,
            UnaryOperator<Write> retarget,
            List<Write> writes,
            Function<List<Ack>, T> making) {
        Turn<T> turn = new Turn<>(route, preparedIn, retarget, writes, making);
        boolean isBehind = member != null && lines.containsKey(member);
        if (!isBehind && !clock.isFarAhead()) {
            enter(turn, numbers.incrementAndGet());
            return turn;
        }
        CompletableFuture<Void> allowed = clock.isFarAhead() ? clock.beforeUsing(tablesOf(writes)) : Futures.done();
        if (member != null && (isBehind || !allowed.isDone())) {
            lineUp(member, () -> enterIf(allowed, turn));
        } else {
            enterIf(allowed, turn);
        }
        return turn;
    }

    /** Holds new writes back, and then changes the settings. The next write, or the end of the last one, releases them. */
    synchronized void changeSettings(Runnable change) {
        holding = true;
        awaitsEarlier = true;
        change.run();
    }

    private static List<Table> tablesOf(List<Write> writes) {
        return writes.stream()
                .flatMap(write -> write.targets().stream())
                .distinct()
                .toList();
    }

    private void lineUp(String member, Supplier<CompletableFuture<?>> call) {
        boolean isFirst;
        synchronized (this) {
            isFirst = !lines.containsKey(member);
            lines.computeIfAbsent(member, ignored -> new ArrayDeque<>()).add(call);
        }
        if (isFirst) {
            Futures.onEnd(Futures.repeat(() -> runNextOf(member)), (ignored, never) -> {});
        }
    }

    private CompletableFuture<Boolean> runNextOf(String member) {
        Supplier<CompletableFuture<?>> call = takeNextOf(member);
        return call == null ? completedFuture(false) : call.get().handle((value, failure) -> true);
    }

    private synchronized @Nullable Supplier<CompletableFuture<?>> takeNextOf(String member) {
        Queue<Supplier<CompletableFuture<?>>> line = lines.get(member);
        Supplier<CompletableFuture<?>> call = line == null ? null : line.poll();
        if (call == null) {
            lines.remove(member);
        }
        return call;
    }

    private CompletableFuture<?> enterIf(CompletableFuture<Void> allowed, Turn<?> turn) {
        return allowed.whenComplete((ignored, refusal) -> {
            if (refusal == null) {
                enter(turn, numbers.incrementAndGet());
            } else {
                turn.end(Ack.allFailed(turn.writes, refusal));
            }
        });
    }

    private void enter(Turn<?> turn, long number) {
        turn.number = number;
        if (!holding) {
            underWay.incrementAndGet();
            // Holding begins before the settings change, so a write that sees the new ones also sees that it must wait.
            turn.sentIn = states.get();
            if (!holding) {
                turn.start();
                return;
            }
            underWay.decrementAndGet();
        }
        synchronized (this) {
            holding = true;
            held.add(turn);
        }
        release();
    }

    private void leave() {
        if (underWay.decrementAndGet() == 0 && holding) {
            release();
        }
    }

    private void release() {
        for (Turn<?> next = takeHeld(false); next != null; next = takeHeld(true)) {
            next.start();
        }
    }

    private synchronized @Nullable Turn<?> takeHeld(boolean isReleaser) {
        if (releasing && !isReleaser) {
            return null;
        }
        awaitsEarlier = awaitsEarlier && underWay.get() > 0;
        Turn<?> next = awaitsEarlier ? null : held.poll();
        releasing = next != null;
        holding = awaitsEarlier || releasing;
        if (next != null) {
            underWay.incrementAndGet();
            next.sentIn = states.get();
        }
        return next;
    }

    /** Writes that start together. It is its own future and callback, so that a write makes few objects. */
    private final class Turn<T> extends CompletableFuture<T> implements BiConsumer<List<Ack>, @Nullable Throwable> {
        private final Route route;
        private final BoardState preparedIn;
        private final UnaryOperator<Write> retarget;
        private final List<Write> writes;
        private final Function<List<Ack>, T> making;
        private BoardState sentIn;
        private long number;

        Turn(
                Route route,
                BoardState preparedIn,
                UnaryOperator<Write> retarget,
                List<Write> writes,
                Function<List<Ack>, T> making) {
            this.route = route;
            this.preparedIn = preparedIn;
            this.retarget = retarget;
            this.writes = writes;
            this.making = making;
            sentIn = preparedIn;
        }

        @SuppressWarnings("FutureReturnValueIgnored")
        void start() {
            answers().whenComplete(this);
        }

        private CompletableFuture<List<Ack>> answers() {
            try {
                if (sentIn.owner().equals(preparedIn.owner()) || writes.isEmpty()) {
                    return route.send(sentIn, writes);
                }
                return writes.get(0).step() == null
                        ? route.send(sentIn, writes.stream().map(retarget).toList())
                        : failedFuture(new LayoutChanged());
            } catch (RuntimeException | Error e) {
                // The turn must end in any case.
                return failedFuture(e);
            }
        }

        /** Takes the store's answers. The steps of a log were counted for one shard, so their reader must prepare them again. */
        @Override
        public void accept(List<Ack> given, @Nullable Throwable failure) {
            List<Ack> acks = failure != null
                    ? Ack.allFailed(writes, failure)
                    : sentIn.owner().equals(states.get().owner()) ? given : withLostShards(given);
            int first = 0;
            while (first < acks.size() && !(acks.get(first).failure() instanceof LayoutChanged)) {
                first++;
            }
            if (first == acks.size() || failure != null || writes.get(first).step() != null) {
                leave();
                end(acks);
            } else {
                routeAnew(acks);
            }
        }

        /** The writes that were turned away enter again before this turn leaves, so that no later write can start in between. */
        private void routeAnew(List<Ack> acks) {
            int[] turnedAway = IntStream.range(0, acks.size())
                    .filter(i -> acks.get(i).failure() instanceof LayoutChanged)
                    .toArray();
            List<Write> left = Arrays.stream(turnedAway).mapToObj(writes::get).toList();
            Turn<List<Ack>> again = new Turn<>(route, preparedIn, retarget, left, Function.identity());
            enter(again, number);
            leave();
            Futures.onEnd(again, (later, never) -> {
                List<Ack> all = new ArrayList<>(acks);
                IntStream.range(0, later.size()).forEach(i -> all.set(turnedAway[i], later.get(i)));
                end(all);
            });
        }

        /** If the store has lost the board, the handle joins the one that another instance stores. A shard that took nothing has then moved. */
        private List<Ack> withLostShards(List<Ack> acks) {
            int[] homes = route.homes(sentIn, writes);
            Set<Integer> reached = IntStream.range(0, homes.length)
                    .filter(i -> !(acks.get(i).failure() instanceof StoreException e) || e.mayHaveApplied())
                    .mapToObj(i -> homes[i])
                    .collect(Collectors.toSet());
            return IntStream.range(0, homes.length)
                    .mapToObj(i -> reached.contains(homes[i]) ? acks.get(i) : Ack.failed(new LayoutChanged()))
                    .toList();
        }

        void end(List<Ack> acks) {
            try {
                complete(making.apply(acks));
            } catch (RuntimeException | Error e) {
                completeExceptionally(e);
            }
        }
    }
}
