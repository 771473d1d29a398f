package io.leaderboard.bench.ratios;

import static java.util.Objects.requireNonNull;

import io.leaderboard.bench.ratios.Contender.Call;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.ThreadParams;

/**
 * The one JMH benchmark. Its contenders take an iteration each, in turn, so that a change in the machine's speed reaches
 * them all. The turn is kept by each thread, because JMH lets the others spin while shared state is set up or torn down.
 */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class Turns {
    private int iteration;
    private Call call;
    private SplittableRandom random;

    /** What the threads of a fork share. */
    @State(Scope.Benchmark)
    @SuppressWarnings("NullAway.Init")
    public static class Lineup {
        /** The server, filled already. */
        @Param("")
        public String uri;

        /** How many members it was filled with. */
        @Param("0")
        public int members;

        /** The ids of the contenders, separated by spaces. */
        @Param("")
        public String contenders;

        private Session session;
        private List<Call> calls;

        /** Connects the contenders. */
        @Setup(Level.Trial)
        public void open() {
            session = new Session(uri, members);
            Map<String, Contender> known = Rows.contenders(Rows.all(members));
            calls = List.of(contenders.split(" ", -1)).stream()
                    .map(id -> requireNonNull(known.get(id), id).open().apply(session))
                    .toList();
        }
    }

    /** Moves on to the next contender, with random numbers that no earlier turn has warmed the server's caches for. */
    @Setup(Level.Iteration)
    public void nextTurn(Lineup lineup, ThreadParams thread) {
        call = lineup.calls.get(iteration % lineup.calls.size());
        random = new SplittableRandom((long) iteration << Integer.SIZE | thread.getThreadIndex());
        iteration++;
    }

    /** Makes one call. */
    @Benchmark
    public Object call() {
        return call.run(random);
    }

    /** Disconnects, once every thread has finished. */
    @TearDown(Level.Trial)
    public void close(Lineup lineup, ThreadParams thread) {
        if (thread.getThreadIndex() == 0) {
            lineup.session.close();
        }
    }
}
