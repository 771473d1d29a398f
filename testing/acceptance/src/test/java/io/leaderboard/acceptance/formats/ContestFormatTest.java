package io.leaderboard.acceptance.formats;

import static io.leaderboard.acceptance.formats.FrozenBoards.NOON;
import static io.leaderboard.acceptance.formats.FrozenBoards.ODD;
import static io.leaderboard.acceptance.formats.FrozenBoards.day;
import static io.leaderboard.acceptance.formats.FrozenBoards.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Degradation;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardException;
import io.leaderboard.LoggedSubmission;
import io.leaderboard.Outcome;
import io.leaderboard.Ranking;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.Submission;
import io.leaderboard.league.League;
import io.leaderboard.league.internal.LeagueParts;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.redis.SortedSetImport;
import io.leaderboard.teams.Teams;
import io.leaderboard.testkit.Backups;
import io.leaderboard.testkit.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Opens what version 2.0 added to the stored formats, from its keys and from backups of the same boards, and goes on writing. */
@Tag("slow")
class ContestFormatTest {
    enum Source {
        KEYS,
        BACKUP
    }

    @AutoClose
    private static RedisServer server;

    @AutoClose
    private final RedisStore store =
            RedisStore.builder().timeout(Duration.ofSeconds(60)).connect(server.uri());

    private final ContestBoards boards = new ContestBoards();

    @BeforeAll
    static void start() {
        server = RedisServer.start();
    }

    private static void load(Source source) throws IOException {
        if (source == Source.KEYS) {
            FrozenRedis.load(server, ContestBoards.FOLDER, "boards.redis");
        } else {
            server.ok("FLUSHALL");
        }
    }

    private static void restore(Source source, Leaderboard board) throws IOException {
        if (source == Source.BACKUP) {
            String file = "backups/" + board.name().replace(':', '-') + ".backup";
            Backups.restore(Files.readAllBytes(ContestBoards.FOLDER.resolve(file)), board);
        }
    }

    private Leaderboard open(Source source, LeaderboardBuilder builder) throws IOException {
        Leaderboard board = builder.build(store);
        restore(source, board);
        return board;
    }

    private static List<String> scores(Ranking ranking) {
        return ranking.stream()
                .map(entry -> entry.member() + "=" + entry.score())
                .toList();
    }

    private static String describe(LoggedSubmission entry) {
        return entry.id() + " " + entry.kind() + " " + entry.values() + " " + entry.time() + " "
                + entry.metadata().orElse("-") + (entry.revoked() ? " revoked" : "");
    }

    @ParameterizedTest
    @EnumSource
    void aLogWithMetadataAttemptsAndATotal(Source source) throws IOException {
        load(source);
        Leaderboard race = open(source, boards.race());

        assertThat(race.submissions("ann").stream().map(ContestFormatTest::describe))
                .containsExactly(
                        "best SUBMIT [50] 2025-06-01T11:59:40Z car",
                        "bogus SUBMIT [999] 2025-06-01T11:59:20Z x revoked",
                        "first SUBMIT [10] 2025-06-01T11:59:00Z " + ODD,
                        "old SUBMIT [100] 2025-05-31T12:00:00Z -");
        assertThat(race.submissions("ann").get(0).receivedAt()).isEqualTo(NOON);
        assertThat(race.submissions("bob").stream().map(entry -> entry.kind() + " " + entry.values()))
                .containsExactly("REMOVE []", "SET [3]", "SUBMIT [5]");
        assertThat(race.attemptsLeft("ann")).isOne();
        assertThat(race.submit(Submission.of("ann", 999).id("bogus")).outcome()).isEqualTo(Outcome.DUPLICATE);
        assertThat(race.revoke("ann", "bogus")).isFalse();

        assertThat(race.revoke("ann", "best")).isTrue();
        assertThat(rows(race)).containsExactly("1 ann 10 2025-06-01T11:59:00Z");
        assertThat(race.entry("ann").orElseThrow().metadata()).contains(ODD);
        assertThat(scores(race.view(Reset.never()))).containsExactly("ann=110");
        assertThat(race.attemptsLeft("ann")).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource
    void logsOfWindowsAndOfDecay(Source source) throws IOException {
        load(source);
        Leaderboard trending = open(source, boards.trending());
        assertThat(scores(trending)).containsExactly("post=23.00");
        trending.revoke("post", "new");
        assertThat(scores(trending)).containsExactly("post=20.00");

        List<Leaderboard> windows = List.of(
                open(source, boards.gifts(ScoreEncoding.EXACT)), open(source, boards.gifts(ScoreEncoding.PACKED)));
        for (Leaderboard gifts : windows) {
            gifts.revoke(ODD, "refunded");
            assertThat(scores(gifts)).containsExactly(ODD + "=101");
        }
        boards.clock.advance(Duration.ofHours(1));
        windows.forEach(gifts -> assertThat(scores(gifts)).containsExactly(ODD + "=100"));
    }

    @ParameterizedTest
    @EnumSource
    void aRosterWithMovesSinceAPeriodThatIsNotPaidYet(Source source) throws IOException {
        load(source);
        Leaderboard players = open(source, boards.players());
        Teams clans = boards.clans(players).build(store);

        assertThat(clans.membersOf("blue é")).containsExactlyInAnyOrder("bob", ODD);
        assertThat(clans.teamOf("cyd")).isEmpty();
        assertThat(clans.membersOf("red", players.periodAt(day(-1)))).containsExactlyInAnyOrder("ann", "bob", "cyd");
        assertThat(scores(clans.ranking().periodAt(day(-2)))).containsExactly("red=1");

        if (source == Source.BACKUP) {
            players.housekeeping().forgetLostShards();
            clans.housekeeping().forgetLostShards();
        }
        players.housekeeping().run();
        clans.housekeeping().run();
        assertThat(boards.paid).containsExactly("2025-05-31 #1 red 30", "2025-05-31 #2 blue é 7");

        clans.join("cyd", "blue é");
        clans.refresh();
        assertThat(scores(clans.ranking())).containsExactly("blue é=12", "red=1");
    }

    @ParameterizedTest
    @EnumSource
    void aLeagueWithOtherRulesForTheNextDay(Source source) throws IOException {
        load(source);
        League league = boards.league().build(store);
        // An opened board would have today's clock, by which the log has expired.
        restore(source, ((LeagueParts) league).boards().get(0));
        if (source == Source.BACKUP) {
            league.housekeeping().forgetLostShards();
        }

        league.revoke("bob", "bogus");
        assertThat(scores(league.cohortOf("cyd").orElseThrow().ranking())).containsExactly("ann=3", "cyd=1");

        boards.clock.set(day(1));
        assertThat(Stream.of("ann", "bob", "cyd", "dan").map(league::tierOf))
                .containsExactly("silver", "bronze", "bronze", "silver");
        Stream.of("bob", "cyd", "eve", "dan").forEach(member -> league.submit(member, 5));
        league.submit("ann", 4);

        boards.clock.set(day(2));
        assertThat(Stream.of("ann", "bob", "cyd", "dan", "eve").map(league::tierOf))
                .containsExactly("silver", "silver", "silver", "gold", "bronze");
    }

    @ParameterizedTest
    @EnumSource
    void aBanInAllPartitionsAndWhatAnImportHasCounted(Source source) throws IOException {
        load(source);
        Leaderboard rooms = open(source, boards.rooms());

        assertThat(scores(rooms.partition(ODD))).containsExactly("bob=1");
        assertThat(rooms.partition("new").submit("cheat", 1).rejection()).contains(Rejection.BANNED);

        server.cli("ZADD", "old", "5", "ann", "7", "bob");
        SortedSetImport.from(store, "old", SortedSetImport.Decoder.plain()).into(rooms);
        assertThat(scores(rooms)).containsExactly("ann=10", "bob=7");
    }

    @Test
    void aLossHoldsPaymentsUntilItIsAccepted() throws IOException {
        load(Source.KEYS);
        Leaderboard damaged = boards.damaged().build(store);
        assertThat(damaged.top(1).degradations()).containsExactly(Degradation.DATA_LOST);

        boards.clock.set(day(1));
        assertThatThrownBy(() -> damaged.housekeeping().run()).isInstanceOf(LeaderboardException.class);
        assertThat(boards.paid).isEmpty();

        damaged.housekeeping().forgetLostShards();
        damaged.housekeeping().run();
        assertThat(boards.paid).containsExactly("damaged//day:2025-06-01/pay");
    }
}
