package io.leaderboard.bench.ratios;

import io.leaderboard.bench.clients.SingleWrites;
import io.leaderboard.bench.data.Members;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.stream.Stream;

/** The rows of writes that seldom share a call, so that each pays a script's fixed cost. */
record UnsharedRows(String id, String title, Dataset data, int stores) {
    List<Row> rows() {
        Contender library = contender(
                "exact",
                data,
                session -> session.own(SingleWrites.connect(session.uri(), data.name(), stores, rooms(session))));
        Dataset plain = data instanceof Dataset.Rooms ? new Dataset.Rooms(true) : Dataset.PLAIN;
        Contender lettuce = contender("Lettuce", plain, session -> {
            List<RedisCommands<String, String>> connections = Stream.generate(
                            () -> session.lettuce().connect().sync())
                    .limit(stores)
                    .toList();
            int rooms = rooms(session);
            return (member, points) -> connections
                    .get((int) (member % stores))
                    .zincrby(plain.name() + (rooms == 0 ? "" : member % rooms), (double) points, Members.id((int)
                            member))
                    .longValue();
        });
        return List.of(Row.serverTime(id + "/peer", "Redis's time a write, " + title, library, List.of(lettuce), null));
    }

    private int rooms(Session session) {
        return data instanceof Dataset.Rooms ? Dataset.Rooms.count(session) : 0;
    }

    private Contender contender(String client, Dataset on, Function<Session, LongBinaryOperator> open) {
        return new Contender(id, client, Group.UNSHARED_WRITES, on, session -> {
            LongBinaryOperator add = open.apply(session);
            return random -> add.applyAsLong(random.nextInt(session.members()), Members.points(random));
        });
    }
}
