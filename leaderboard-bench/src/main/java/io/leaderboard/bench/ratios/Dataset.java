package io.leaderboard.bench.ratios;

import io.leaderboard.Leaderboard;
import io.leaderboard.Reset;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.bench.clients.FormulaScript;
import io.leaderboard.bench.data.Members;
import java.time.Duration;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;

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

    /** A board of the library. */
    record Board(ScoreEncoding encoding, int shards, boolean window) implements Dataset {
        /** Long enough to hold the fill, so that a member's first write of a run adds a step. */
        private static final Reset LONGEST_WINDOW = Reset.rolling(Duration.ofDays(31 * 1_500), Duration.ofDays(31));

        Board(ScoreEncoding encoding, int shards) {
            this(encoding, shards, false);
        }

        @Override
        public String name() {
            return encoding.name().toLowerCase(Locale.ROOT)
                    + (shards == 1 ? "" : "-" + shards)
                    + (window ? "-window" : "");
        }

        String title() {
            return "`" + encoding + "`" + (shards == 1 ? "" : ", " + shards + " shards");
        }

        Leaderboard open(Session session) {
            return Leaderboard.builder(name())
                    .encoding(encoding)
                    .shards(shards)
                    .resets(window ? LONGEST_WINDOW : Reset.never())
                    .build(session.store());
        }

        @Override
        public void fill(Session session) {
            Members.fill(open(session), 0, session.members());
        }
    }
}
