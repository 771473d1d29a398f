package io.leaderboard.bench.scale;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The figures of one store at one size. The lists grow as the parts are run. */
record Stage(
        Store store,
        int members,
        Fill fill,
        List<Calls.Result> calls,
        List<Load.Result> loads,
        List<Search> searches,
        List<ScriptCalls> scripts) {
    /**
     * Growing the board to this size.
     *
     * @param bytes what the whole board takes: Redis memory, or heap
     * @param serverMicros the servers' processor time a member added
     */
    record Fill(long bytes, double perSecond, @Nullable Double serverMicros, double clientMicros) {}

    /** A search for the highest rate, with the steps that it took. */
    record Search(String mix, Limit limit, List<Load.Result> steps) {}

    Stage(Store store, int members, Fill fill) {
        this(store, members, fill, new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }
}
