package io.leaderboard.redis;

import static io.leaderboard.redis.Fixtures.assertFails;
import static io.leaderboard.redis.Fixtures.dump;
import static io.leaderboard.redis.Fixtures.events;
import static io.leaderboard.redis.Fixtures.keys;
import static io.leaderboard.redis.Fixtures.newPrefix;
import static io.leaderboard.redis.Fixtures.score;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Outcome;
import io.leaderboard.RankStyle;
import io.leaderboard.Score;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.StoreException;
import io.leaderboard.StoreException.Reason;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.testkit.RedisServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A key of the wrong type, a missing partner key or a full server gives a clear error and changes nothing. */
@Timeout(120)
class DamageTest {
    private static final Submission ORDER = Submission.of("m1", 5).id("order-18");

    private final String prefix = newPrefix();
    private final String everything = prefix + ":*";

    private LeaderboardStore connect(RedisServer server) {
        return RedisStore.builder().keyPrefix(prefix).connect(server.uri());
    }

    /** Returns a board that has every kind of key. */
    private static Leaderboard filled(LeaderboardStore store, ScoreEncoding encoding) {
        Leaderboard board = Leaderboard.builder("steps")
                .encoding(encoding)
                .rankStyle(RankStyle.DENSE)
                .build(store);
        board.submitAll(events(10));
        board.submit(Submission.of("m1", 5).id("order-17"));
        return board;
    }

    @ParameterizedTest
    @CsvSource({
        "EXACT, ranks",
        "EXACT, index",
        "EXACT, scores",
        "EXACT, events",
        "EXACT, state",
        "PACKED, ranks",
        "PACKED, scores",
        "PACKED, events",
        "PACKED, state"
    })
    void aKeyThatIsMissingOrOfTheWrongTypeIsNamed(ScoreEncoding encoding, String part) {
        RedisServer server = RedisServer.shared();
        try (LeaderboardStore store = connect(server)) {
            Leaderboard board = filled(store, encoding);
            String key = keys(server, everything + ":" + part).get(0);

            server.ok("RENAME", key, prefix + "-saved");
            assertDamaged(server, board, key, "missing");
            server.ok("SET", key, "someone else's");
            assertDamaged(server, board, key, "wrong type");
            server.ok("RENAME", prefix + "-saved", key);

            assertThat(board.submit(ORDER).score()).contains(Score.of(11));
        }
    }

    private void assertDamaged(RedisServer server, Leaderboard board, String key, String cause) {
        Map<String, String> before = dump(server, everything);
        List<Runnable> calls = new ArrayList<>(List.of(() -> board.submit(ORDER)));
        if (!key.endsWith("events")) {
            calls.addAll(List.of(() -> board.remove("m1"), () -> board.top(3), () -> board.entry("m1")));
        }
        for (Runnable call : calls) {
            StoreException failure = assertFails(Reason.DAMAGED, call);
            assertThat(failure).hasMessageContainingAll(key, cause);
            assertThat(failure.mayHaveApplied()).isFalse();
        }
        assertThat(dump(server, everything)).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ranks", "index", "scores", "events", "state"})
    void aBoardThatLostAKeyCanBeDeletedAndBuiltAgain(String part) {
        RedisServer server = RedisServer.shared();
        try (LeaderboardStore store = connect(server)) {
            Leaderboard board = filled(store, ScoreEncoding.EXACT);
            server.cli("DEL", keys(server, everything + ":" + part).get(0));
            board.delete();

            assertThat(keys(server, everything)).containsExactly(prefix + ":{boards}");
            assertThat(score(filled(store, ScoreEncoding.EXACT), "m1")).isEqualTo(6);
        }
    }

    @Test
    void aListOfBoardsOfTheWrongTypeIsNamed() {
        RedisServer server = RedisServer.shared();
        server.ok("SET", prefix + ":{boards}", "someone else's");
        try (LeaderboardStore store = connect(server)) {
            assertThat(assertFails(
                            Reason.DAMAGED, () -> Leaderboard.builder("steps").build(store)))
                    .hasMessageContainingAll(prefix + ":{boards}", "wrong type");
            assertThat(keys(server, everything)).hasSize(1);
        }
    }

    @ParameterizedTest
    @EnumSource(ScoreEncoding.class)
    void aFullServerRefusesScoresButStillReadsAndRemoves(ScoreEncoding encoding) {
        try (RedisServer server = RedisServer.start();
                LeaderboardStore store = connect(server)) {
            Leaderboard board = filled(store, encoding);
            Map<String, String> before = dump(server, everything);
            server.ok("CONFIG", "SET", "maxmemory", "1");

            StoreException failure = assertFails(Reason.OUT_OF_MEMORY, () -> board.submit(ORDER));
            assertThat(failure.mayHaveApplied()).isFalse();
            assertThat(board.submitAll(events(300)))
                    .extracting(SubmitResult::outcome)
                    .containsOnly(Outcome.FAILED);
            assertFails(
                    Reason.OUT_OF_MEMORY, () -> Leaderboard.builder("another").build(store));
            assertThat(dump(server, everything)).isEqualTo(before);

            assertThat(board.remove("m9")).isTrue();
            assertThat(board.top(20).entries()).hasSize(9);
            server.ok("CONFIG", "SET", "maxmemory", "0");
            assertThat(board.submit(ORDER).score()).contains(Score.of(11));
        }
    }

    @Test
    void aProcessThatStartsOnAFullServerCanOpenAndDeleteABoard() {
        try (RedisServer server = RedisServer.start()) {
            try (LeaderboardStore store = connect(server)) {
                Leaderboard.builder("steps").shards(2).build(store).submitAll(events(10));
            }
            server.ok("CONFIG", "SET", "maxmemory", "1");
            server.ok("SCRIPT", "FLUSH");
            try (LeaderboardStore store = connect(server)) {
                Leaderboard board = Leaderboard.builder("steps").shards(2).build(store);
                assertThat(board.size()).isEqualTo(10);
                board.delete();

                assertThat(keys(server, everything)).containsExactly(prefix + ":{boards}");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ranks", "index", "scores", "events", "state"})
    void aBoardWithAnOverwrittenKeyCanBeDeletedAndBuiltAgain(String part) {
        RedisServer server = RedisServer.shared();
        try (LeaderboardStore store = connect(server)) {
            Leaderboard board = filled(store, ScoreEncoding.EXACT);
            server.ok("SET", keys(server, everything + ":" + part).get(0), "someone else's");
            assertThat(assertFails(Reason.DAMAGED, () -> board.submit(ORDER))).hasMessageContaining("delete the board");
            board.delete();

            assertThat(score(filled(store, ScoreEncoding.EXACT), "m1")).isEqualTo(6);
        }
    }
}
