package io.leaderboard.acceptance.formats;

import static io.leaderboard.acceptance.formats.FrozenBoards.NOON;
import static io.leaderboard.acceptance.formats.FrozenBoards.ODD;
import static io.leaderboard.acceptance.formats.FrozenBoards.day;
import static io.leaderboard.acceptance.formats.FrozenBoards.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardCopy;
import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.Score;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.archive.Archive;
import io.leaderboard.archive.Tier;
import io.leaderboard.archive.jdbc.JdbcArchive;
import io.leaderboard.cache.SnapshotCache;
import io.leaderboard.league.League;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Backups;
import io.leaderboard.testkit.RedisServer;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.h2.jdbcx.JdbcConnectionPool;
import org.h2.tools.RunScript;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Opens what version 1.1 added to the stored formats, reads it, and goes on writing. */
class GameFormatTest {
    @AutoClose
    private static RedisServer server;

    @AutoClose
    private final LeaderboardStore store =
            RedisStore.builder().timeout(Duration.ofSeconds(60)).connect(server.uri());

    private final GameBoards boards = new GameBoards();

    @BeforeAll
    static void start() {
        server = RedisServer.start();
    }

    @BeforeEach
    void load() throws IOException {
        FrozenRedis.load(server, GameBoards.FOLDER, "boards.redis");
    }

    @Test
    void anExactTopWithItsSampleAndLandmarks() {
        Leaderboard power = boards.power().build(store);
        SnapshotCache cache = GameBoards.cache(store).build();

        for (Leaderboard each : List.of(power, cache.wrap(power))) {
            assertThat(each.top(2).entries()).hasToString("[#1 m199 199, #2 m198 198]");
            assertThat(each.entry("m9").orElseThrow())
                    .matches(entry -> entry.rankMargin() > 0 && Math.abs(entry.rank() - 191) <= entry.rankMargin());
        }
        assertThat(cache.stats().rebuilds()).isZero();
        power.submit("m0", 500);
        power.currentPeriod().close();
        assertThat(power.stream().map(RankEntry::member))
                .hasSize(200)
                .startsWith("m0", "m199")
                .endsWith("m1");
    }

    @Test
    void metadataAttemptsTotalsAndDecay() {
        Leaderboard walkers = boards.walkers().build(store);
        SnapshotCache cache = GameBoards.cache(store).build();

        assertThat(cache.wrap(walkers).top(2).entries())
                .extracting(RankEntry::metadata)
                .containsExactly(Optional.of(ODD), Optional.empty());
        assertThat(cache.wrap(boards.trending().build(store)).top(2).entries())
                .hasToString("[#1 new 30.00, #2 old 25.00]");
        assertThat(cache.stats().rebuilds()).isZero();
        assertThat(walkers.entry("ann").orElseThrow().metadata()).contains(ODD);
        assertThat(walkers.attemptsLeft("ann")).isOne();
        walkers.submit("ann", 7_000);
        assertThat(walkers.view(Reset.never()).top(2).entries()).hasToString("[#1 ann 7000, #2 bob 5]");
        boards.clock.advance(Duration.ofHours(1));
        assertThat(boards.trending().build(store).submit("old", 1).score().orElseThrow())
                .hasToString("13.50");
    }

    @ParameterizedTest
    @EnumSource
    void aSuspendedMemberWithItsSteps(ScoreEncoding encoding) {
        Leaderboard board = boards.reviewed(encoding).build(store);

        assertThat(board.submit(ODD, 1).rejection()).contains(Rejection.SUSPENDED);
        board.reinstate(ODD);
        assertThat(rows(board)).containsExactly("1 " + ODD + " 11 " + NOON);
        boards.clock.set(day(1));
        assertThat(board.entry(ODD).orElseThrow())
                .matches(entry ->
                        entry.score().longValue() == 1 && entry.metadata().equals(Optional.of("car")));
    }

    @Test
    void aChangedBoardUnderItsEarlierSettings() {
        Leaderboard board = boards.changed().build(store);

        assertThat(board.settings()).containsEntry("shards", "2").containsEntry("totals", "never");
        assertThat(board.partition("room").submit("ann", 1).score()).contains(Score.of(6));
        assertThat(board.view(board.resets().get(1)).nextReset()).contains(day(5));
        boards.clock.set(day(1));
        board.partition("room").submit("ann", 2);
        assertThat(board.partition("room").view(Reset.never()).top(1).entries()).hasToString("[#1 ann 2]");
    }

    @ParameterizedTest
    @CsvSource({"preparing, 1", "committed, 2"})
    void aChangeThatWasCutShort(String name, String shards) {
        Leaderboard board = boards.plain(name).build(store);

        board.submit("bob", 10);
        board.housekeeping().run();

        assertThat(board.top(5).entries()).hasToString("[#1 bob 12, #2 cy 3, #3 ann 1]");
        assertThat(board.settings()).containsEntry("shards", shards);
        assertThat(server.cli("KEYS", "*:" + name + (shards.equals("1") ? "@1" : "") + ":*:ranks"))
                .isEmpty();
    }

    @Test
    void aLeagueBetweenTwoWeeks() {
        boards.clock.set(day(7));
        League league = boards.league().build(store);

        league.housekeeping().run();

        assertThat(Stream.of("ann", "bob", ODD).map(league::tierOf)).containsExactly("bronze", "silver", "silver");
    }

    @Test
    void archivesWithMetadataAndAnErasureThatWaitsForThem(@TempDir Path folder) throws IOException, SQLException {
        JdbcConnectionPool pool = JdbcConnectionPool.create("jdbc:h2:" + folder.resolve("db"), "", "");
        try (Connection connection = pool.getConnection()) {
            RunScript.execute(connection, new StringReader(Files.readString(GameBoards.FOLDER.resolve("h2.sql"))));
            for (Archive archive : List.of(
                    JdbcArchive.in(pool),
                    ArchiveFormatTest.unpackParquet(GameBoards.FOLDER, folder.resolve("files")))) {
                load();
                // A store that had seen the earlier data would take the new load for a loss, and write to it meanwhile.
                try (LeaderboardStore own = RedisStore.connect(server.uri())) {
                    Leaderboard board =
                            boards.archived().archive(Tier.of(archive)).build(own);
                    Supplier<Stream<String>> entries = () -> board.periodAt(day(-1)).stream()
                            .map(entry -> entry + " " + entry.metadata().orElse("none"));

                    assertThat(entries.get()).containsExactly("#1 eve 3 none", "#2 ann 2 " + ODD, "#3 bob 1 none");
                    board.housekeeping().run();
                    assertThat(entries.get()).containsExactly("#1 ann 2 " + ODD, "#2 bob 1 none");
                }
            }
        } finally {
            pool.dispose();
        }
    }

    @Test
    void everyBoardCanBeBackedUpAndRestored() {
        try (LeaderboardStore memory = InMemoryStore.create()) {
            for (Function<LeaderboardStore, Leaderboard> build : List.<Function<LeaderboardStore, Leaderboard>>of(
                    boards.power()::build,
                    boards.walkers()::build,
                    boards.trending()::build,
                    boards.reviewed(ScoreEncoding.PACKED)::build,
                    boards.plain("preparing")::build,
                    boards.plain("committed")::build)) {
                Leaderboard board = build.apply(store);
                Leaderboard restored = build.apply(memory);
                byte[] backup = Backups.of(board);

                Backups.restore(backup, restored);

                assertThat(BoardCopy.from(board).to(restored).verify()).isEmpty();
                assertThatThrownBy(() -> Backups.restore(backup, board))
                        .hasMessageContaining("has not lost everything");
            }
        }
    }
}
