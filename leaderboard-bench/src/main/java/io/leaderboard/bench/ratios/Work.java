package io.leaderboard.bench.ratios;

import io.leaderboard.bench.clients.JedisPeer;
import io.leaderboard.bench.clients.LettucePeer;
import io.leaderboard.bench.clients.Library;
import io.leaderboard.bench.clients.Scoreboard;
import io.leaderboard.bench.clients.Snapshots;
import io.leaderboard.bench.data.Members;
import io.leaderboard.bench.data.Popularity;
import io.leaderboard.bench.ratios.Contender.Call;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** A kind of work that the library and the plain clients can all do. */
record Work(String id, Group group, Task task) {
    private static final int FRIENDS = 500;

    /** Five seconds of a contender's own time, since seven take turns. With five by the clock, each turn would refresh. */
    private static final Duration LANDMARKS_TTL = Duration.ofSeconds(35);

    /** Binds the work to a client of a board with this many members. */
    interface Task {
        Call on(Scoreboard client, int members);
    }

    /** A way to add points and get the new score. */
    interface Adder {
        long add(String member, long points);
    }

    static Work submit(String id, Group group, Popularity popularity) {
        return new Work(id, group, (client, members) -> adding(client::add, popularity, members));
    }

    static Call adding(Adder adder, Popularity popularity, int members) {
        return random -> adder.add(popularity.pick(random, members), Members.points(random));
    }

    static Work submitAll(String id, Popularity popularity) {
        return new Work(
                id,
                Group.BULK_WRITES,
                (client, members) -> random -> client.addAll(
                        Stream.generate(() -> popularity.pick(random, members))
                                .limit(Group.BULK_WRITES.operationsPerCall)
                                .toList(),
                        Members.points(random)));
    }

    static Work entry() {
        return new Work(
                "entry",
                Group.CONCURRENT_READS,
                (client, members) -> random -> client.entry(Popularity.UNIFORM.pick(random, members)));
    }

    static Work ownRanks() {
        return new Work(
                "own-rank",
                Group.PIPELINED_READS,
                (client, members) -> random ->
                        client.entriesWithPages(Stream.generate(() -> Popularity.UNIFORM.pick(random, members))
                                .limit(Group.PIPELINED_READS.operationsPerCall)
                                .toList()));
    }

    /** Reads one page, whose number may depend on the number of members. */
    static Work page(String id, IntUnaryOperator number, int size) {
        return new Work(id, Group.READS, (client, members) -> random -> client.page(number.applyAsInt(members), size));
    }

    static Work friends() {
        return new Work("friends", Group.READS, (client, members) -> random -> client.among(friends(random, members)));
    }

    static List<String> friends(SplittableRandom random, int members) {
        Set<String> friends = new LinkedHashSet<>(2 * FRIENDS);
        while (friends.size() < FRIENDS) {
            friends.add(Popularity.UNIFORM.pick(random, members));
        }
        return new ArrayList<>(friends);
    }

    Contender library(Dataset.Board board) {
        return by(board.name(), board, session -> new Library(board.open(session)));
    }

    /** The board behind a cache that estimates ranks. */
    Contender estimating(Dataset.Board board) {
        return by(
                board.name(),
                board,
                session -> new Library(Snapshots.estimating(board.open(session), session.store(), LANDMARKS_TTL)));
    }

    Contender lettuce() {
        return by("Lettuce", Dataset.PLAIN, session -> new LettucePeer(session.lettuce(), Dataset.PLAIN.name()));
    }

    /** Returns Lettuce, Jedis and Redisson on the plain sorted set, followed by peers particular to this work. */
    List<Contender> peers(Contender... others) {
        Stream<Contender> plain = Stream.of(
                lettuce(),
                by("Jedis", Dataset.PLAIN, session -> new JedisPeer(session.jedis(), Dataset.PLAIN.name())),
                by("Redisson", Dataset.PLAIN, Session::redisson));
        return Stream.concat(plain, Stream.of(others)).toList();
    }

    /** Returns a contender that does this work in a way of its own. */
    Contender custom(String client, Dataset data, Function<Session, Call> open) {
        return new Contender(id, client, group, data, open);
    }

    private Contender by(String client, Dataset data, Function<Session, Scoreboard> open) {
        return custom(client, data, session -> task.on(open.apply(session), session.members()));
    }
}
