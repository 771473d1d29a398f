package io.leaderboard.bench.ratios;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.Reset;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.Submission;
import io.leaderboard.bench.clients.FormulaScript;
import io.leaderboard.bench.data.Members;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One stored copy of the members. It is filled once, and shared by the forks that follow. */
interface Dataset {
    SortedSet PLAIN = new SortedSet("plain", index -> (double) Members.score(index));
    SortedSet COMPOSITE = new SortedSet(
            "composite",
            index -> FormulaScript.composite(
                    Members.score(index), Members.time(index).toEpochMilli()));

    String name();

    void fill(Session session);

    /** A peer's sorted set, whose key is its name. */
    record SortedSet(String name, IntToDoubleFunction score) implements Dataset {
        @Override
        public void fill(Session session) {
            Members.inBatches(
                    0,
                    session.members(),
                    indexes -> session.jedis()
                            .zadd(name, indexes.boxed().collect(Collectors.toMap(Members::id, score::applyAsDouble))));
        }
    }

    /** The members dealt out to partitions of 500 each, or with {@code plain} to as many sorted sets. */
    record Rooms(boolean plain) implements Dataset {
        static int count(Session session) {
            return session.members() / 500;
        }

        @Override
        public String name() {
            return plain ? "plain-rooms" : "rooms";
        }

        @Override
        public void fill(Session session) {
            int rooms = count(session);
            Leaderboard board =
                    Leaderboard.builder("rooms").manualHousekeeping().build(session.store());
            for (int room = 0; room < rooms; room++) {
                List<Integer> indexes = IntStream.iterate(
                                room, index -> index < session.members(), index -> index + rooms)
                        .boxed()
                        .toList();
                if (plain) {
                    session.jedis().zadd(name() + room, indexes.stream().collect(Collectors.toMap(Members::id, index ->
                            (double) Members.score(index))));
                } else {
                    board.partition(Integer.toString(room))
                            .submitAll(indexes.stream()
                                    .map(index -> Submission.of(Members.id(index), Members.score(index)))
                                    .toList())
                            .forEach(Members::applied);
                }
            }
        }
    }

    /** A board of the library. */
    record Board(ScoreEncoding encoding, int shards, Variant variant) implements Dataset {
        enum Variant {
            PLAIN,
            WINDOW,
            /** Only the best 1% are kept in order. */
            TOP
        }

        /** Long enough to hold the fill, so that a member's first write of a run adds a step. */
        private static final Reset LONGEST_WINDOW = Reset.rolling(Duration.ofDays(31 * 1_500), Duration.ofDays(31));

        Board(ScoreEncoding encoding, int shards) {
            this(encoding, shards, Variant.PLAIN);
        }

        @Override
        public String name() {
            return encoding.name().toLowerCase(Locale.ROOT)
                    + (shards == 1 ? "" : "-" + shards)
                    + (variant == Variant.PLAIN ? "" : "-" + variant.name().toLowerCase(Locale.ROOT));
        }

        String title() {
            return (variant == Variant.TOP ? "`exactTop`" : "`" + encoding + "`")
                    + (shards == 1 ? "" : ", " + shards + " shards");
        }

        Leaderboard open(Session session) {
            LeaderboardBuilder builder = Leaderboard.builder(name())
                    .encoding(encoding)
                    .shards(shards)
                    .resets(variant == Variant.WINDOW ? LONGEST_WINDOW : Reset.never());
            return (variant == Variant.TOP ? builder.exactTop(Math.max(1_000, session.members() / 100)) : builder)
                    .build(session.store());
        }

        @Override
        public void fill(Session session) {
            Members.fill(open(session), 0, session.members());
        }
    }
}
