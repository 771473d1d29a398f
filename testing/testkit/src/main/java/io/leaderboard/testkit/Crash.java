package io.leaderboard.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardException;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.Ranking;
import io.leaderboard.Reset;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.Submission;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.facade.BoardHandle;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Work that a process can die in the middle of, and what must hold once another has taken over. */
public enum Crash {
    CLOSING {
        @Override
        LeaderboardBuilder define(LeaderboardBuilder builder, String name, LeaderboardStore store) {
            Leaderboard paid =
                    Leaderboard.builder(name + "-paid").manualHousekeeping().build(store);
            return builder.resets(DAILY)
                    .retention(Duration.ZERO)
                    .onClose(
                            "pay",
                            settlement -> settlement.standings().forEach(entry -> {
                                paid.submit(Submission.of(
                                                entry.member(), entry.score().longValue())
                                        .id(settlement.key()));
                                settlement.checkpoint(entry);
                            }));
        }

        @Override
        void act(Leaderboard board) {
            board.housekeeping().run();
        }

        @Override
        void check(Leaderboard board, LeaderboardStore store) {
            board.housekeeping().run();
            Leaderboard paid = Leaderboard.builder(board.name() + "-paid")
                    .manualHousekeeping()
                    .build(store);
            assertThat(scores(paid)).containsExactly("cy=33", "bob=22", "ann=11");
            assertThat(board.periods()).isEmpty();
            assertThat(board.periodAt(START).isClosed()).isTrue();
            paid.delete();
        }
    },
    REFILLING {
        @Override
        LeaderboardBuilder define(LeaderboardBuilder builder, String name, LeaderboardStore store) {
            return builder.encoding(ScoreEncoding.EXACT).shards(1).exactTop(5);
        }

        @Override
        void fill(Leaderboard board) {
            fillPastTheEdge(board);
            board.submitAll(IntStream.rangeClosed(1, 20)
                    .mapToObj(i -> Submission.of("m" + i, -MANY))
                    .toList());
        }

        @Override
        void act(Leaderboard board) {
            board.housekeeping().run();
        }

        @Override
        void check(Leaderboard board, LeaderboardStore store) {
            List<String> best =
                    IntStream.rangeClosed(21, 25).mapToObj(i -> "m" + i).toList();
            assertThat(board.top(5).entries().stream().map(RankEntry::member).toList())
                    .isIn(List.of(), best);
            board.housekeeping().run();
            assertThat(board.top(5).entries()).extracting(RankEntry::member).isEqualTo(best);
        }
    },

    ORDERING {
        @Override
        LeaderboardBuilder define(LeaderboardBuilder builder, String name, LeaderboardStore store) {
            Leaderboard paid =
                    Leaderboard.builder(name + "-paid").manualHousekeeping().build(store);
            return builder.encoding(ScoreEncoding.EXACT)
                    .shards(1)
                    .exactTop(5)
                    .resets(DAILY)
                    .onClose("pay", settlement -> {
                        long right = settlement
                                .standings()
                                .filter(entry -> entry.member().equals("m" + entry.rank()))
                                .count();
                        paid.submit(Submission.of("right", right).id(settlement.key()));
                    });
        }

        @Override
        void fill(Leaderboard board) {
            fillPastTheEdge(board);
        }

        @Override
        void act(Leaderboard board) {
            board.housekeeping().run();
        }

        @Override
        void check(Leaderboard board, LeaderboardStore store) {
            board.housekeeping().run();
            Leaderboard paid = Leaderboard.builder(board.name() + "-paid")
                    .manualHousekeeping()
                    .build(store);
            assertThat(scores(paid)).containsExactly("right=" + MANY);
            paid.delete();
        }
    },

    ROLLING {
        @Override
        LeaderboardBuilder define(LeaderboardBuilder builder, String name, LeaderboardStore store) {
            return builder.resets(Reset.daily(ZoneOffset.UTC).last(3));
        }

        @Override
        void fill(Leaderboard board) {
            super.fill(board);
            board.submitAll(IntStream.range(0, 900)
                    .mapToObj(i -> Submission.of("gone" + i, 1).at(START))
                    .toList());
        }

        @Override
        void act(Leaderboard board) {
            board.housekeeping().run();
        }

        @Override
        void check(Leaderboard board, LeaderboardStore store) {
            board.housekeeping().run();
            assertThat(scores(board)).containsExactly("cy=30", "bob=20", "ann=10");
        }
    },
    SWAPPING {
        @Override
        LeaderboardBuilder define(LeaderboardBuilder builder, String name, LeaderboardStore store) {
            return builder;
        }

        @Override
        void act(Leaderboard board) {
            board.replaceWith(
                    Stream.of("ann", "dan", "eve", "fay").map(member -> Submission.of(member, member.charAt(0))));
        }

        @Override
        void check(Leaderboard board, LeaderboardStore store) {
            List<String> old = List.of("cy=33", "bob=22", "ann=11");
            List<String> built = List.of("fay=102", "eve=101", "dan=100", "ann=97");
            List<String> before = scores(board);
            assertThat(before).isIn(old, built);
            board.housekeeping().run();
            assertThat(scores(board)).isIn(before, built);
            ShardSet shardSet = BoardHandle.behind(board).shardSet();
            assertThat(shardSet.shards().inventory().join().tables()).containsExactly("all");
            assertThat(shardSet.address().ledger().all().join()).containsOnlyKeys("id");
        }
    },
    DROPPING {
        @Override
        LeaderboardBuilder define(LeaderboardBuilder builder, String name, LeaderboardStore store) {
            return builder.dropIdlePartitionsAfter(Duration.ofDays(1));
        }

        @Override
        void fill(Leaderboard board) {
            super.fill(board.partition("idle"));
            super.fill(board.partition("back"));
        }

        @Override
        void act(Leaderboard board) {
            board.housekeeping().run();
        }

        @Override
        void check(Leaderboard board, LeaderboardStore store) {
            board.partition("back").submit("dan", 1);
            board.housekeeping().run();
            assertThat(board.partitions()).containsExactly("back");
            assertThat(board.partition("idle").size()).isZero();
            assertThat(scores(board.partition("back")))
                    .isIn(List.of("dan=1"), List.of("cy=33", "bob=22", "ann=11", "dan=1"));
        }
    };

    private static final int MANY = 1_600;
    private static final Reset DAILY = Reset.daily(ZoneOffset.UTC);
    private static final Instant START = Instant.parse("2025-06-01T12:00:00Z");

    /** What a run is on. */
    public record Stage(String board, ScoreEncoding encoding) {}

    abstract LeaderboardBuilder define(LeaderboardBuilder builder, String name, LeaderboardStore store);

    abstract void act(Leaderboard board);

    abstract void check(Leaderboard board, LeaderboardStore store);

    void fill(Leaderboard board) {
        List<String> members = List.of("ann", "bob", "cy");
        for (int i = 0; i < members.size(); i++) {
            board.submit(Submission.of(members.get(i), i + 1L).at(START));
            board.submit(Submission.of(members.get(i), 10L * (i + 1)).at(START.plus(Duration.ofDays(1))));
        }
    }

    /** Ranks m1, m2 and so on in that order, more than a few steps of a refill can scan. */
    private static void fillPastTheEdge(Leaderboard board) {
        board.submitAll(IntStream.rangeClosed(1, MANY)
                .mapToObj(i -> Submission.of("m" + i, MANY + 1L - i).at(START))
                .toList());
    }

    /** Stores the state before the work. */
    public void prepare(Stage stage, LeaderboardStore store) {
        fill(open(stage, store, START, Duration.ofSeconds(30)));
    }

    /** Does the work until the store dies. */
    public void run(Stage stage, DyingStore store, int operations, Duration lease) {
        Leaderboard board = open(stage, store, START.plus(Duration.ofDays(3)), lease);
        store.dieAfter(operations);
        try {
            act(board);
        } catch (LeaderboardException e) {
            if (!store.isDead()) {
                throw e;
            }
        }
    }

    /** Takes over, checks the result and deletes the board. */
    public void recover(Stage stage, LeaderboardStore store) {
        Leaderboard board = open(stage, store, START.plus(Duration.ofDays(3)), Duration.ofSeconds(30));
        check(board, store);
        board.delete();
    }

    private Leaderboard open(Stage stage, LeaderboardStore store, Instant now, Duration lease) {
        LeaderboardBuilder builder = Leaderboard.builder(stage.board)
                .encoding(stage.encoding)
                .shards(3)
                .clock(new MovableClock(now))
                .lease(lease)
                .manualHousekeeping();
        return define(builder, stage.board, store).build(store);
    }

    private static List<String> scores(Ranking ranking) {
        return ranking.top(10).entries().stream()
                .map(entry -> entry.member() + "=" + entry.score())
                .toList();
    }
}
