package io.leaderboard.teams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.internal.spi.shared.Rosters;
import io.leaderboard.testkit.Backups;
import io.leaderboard.testkit.InterceptedStore;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.UndeclaredState;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource(Fixture.StoreKind.class)
class RemovalTest extends Fixture {
    private final Leaderboard players = board().resets(DAILY).build(store);

    RemovalTest(StoreKind kind) {
        super(kind);
    }

    @Test
    void anErasureWaitsForTheFinalStandingsAndThenLeavesNoTrace() {
        Teams clans = paying(players).build(store);
        play(players, clans);
        clans.join("mallory", "blue");
        players.submit("mallory", 100);
        clans.refresh();
        endTheDay();
        players.housekeeping().run();
        clans.join("mallory", "red");
        players.submit("mallory", 1);
        assertThat(stored()).allSatisfy(text -> assertThat(text).contains("mallory"));

        assertThat(Leaderboard.open(store, "players").erase(List.of("mallory")).isComplete())
                .isFalse();
        assertThat(clans.teamOf("mallory")).isEmpty();
        clans.housekeeping().run();
        assertThat(paid).containsExactly("2025-06-02 [blue=125, red=30]");
        assertThat(refreshed(clans)).isEmpty();
        assertThat(players.erase(List.of()).isComplete()).isTrue();
        assertThat(stored()).allSatisfy(text -> assertThat(text).contains("cyd").doesNotContain("mallory"));
    }

    @Test
    void anErasureDoesNotChangeATeamThatAHandlerIsHalfwayThrough() {
        Teams reader = clansOf(players).build(store);
        Teams clans = clansOf(players)
                .onClose("pay", settlement -> {
                    paid.add(reader.membersOf("red", settlement.period()).toString());
                    if (paid.size() == 1) {
                        throw new IllegalStateException("the bank is down");
                    }
                })
                .build(store);
        play(players, clans);
        endTheDay();
        assertThatThrownBy(clans.housekeeping()::run).hasMessageContaining("the bank is down");
        assertThat(players.erase(List.of("dan")).isComplete()).isTrue();
        players.erase(List.of("ann"));
        clans.housekeeping().run();
        assertThat(paid).containsExactly("[ann, bob]", "[ann, bob]");
        assertThat(players.erase(List.of()).isComplete()).isTrue();
        assertThat(stored()).allSatisfy(text -> assertThat(text).doesNotContain("ann"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPendingErasureLeavesTheTeamsThatTheMemberHasJoinedSince(boolean restores) {
        Teams clans = paying(players).build(store);
        play(players, clans);
        clans.join("eve", "green");
        players.submit("eve", 100);
        endTheDay();
        players.housekeeping().run();
        assertThat(players.erase(List.of("eve")).isComplete()).isFalse();
        clans.join("eve", "red");
        players.submit("eve", 7);
        clock.set(MONDAY.plus(DAY.multipliedBy(2)));
        clans.join("eve", "blue");
        Leaderboard board = players;
        if (restores) {
            store = emptyStore();
            board = board().resets(DAILY).build(store);
            clans = paying(board).build(store);
            Backups.restore(Backups.of(players), board);
            board.housekeeping().forgetLostShards();
            clans.housekeeping().forgetLostShards();
        }

        clans.housekeeping().run();
        assertThat(board.erase(List.of()).isComplete()).isTrue();
        clock.advance(GRACE);
        clans.housekeeping().run();

        assertThat(paid).containsExactly("2025-06-02 [green=100, red=30, blue=25]", "2025-06-03 [red=7]");
        assertThat(clans.teamOf("eve")).contains("blue");
    }

    @Test
    void anErasureTakesAMemberOutOfItsPresentAndFormerTeams() {
        Teams clans = clansOf(players).build(store);
        play(players, clans);
        clans.join("mallory", "blue");
        players.submit("mallory", 100);
        clock.advance(DAY);
        clans.join("mallory", "red");
        clans.refresh();
        assertThat(players.erase(List.of("mallory")).isComplete()).isTrue();
        assertThat(stored()).allSatisfy(text -> assertThat(text).doesNotContain("mallory"));
        clans.refresh();
        assertThat(rows(clans.ranking().periodAt(MONDAY))).containsExactly("red=30", "blue=25");
        assertThat(clans.membersOf("blue", players.periodAt(MONDAY))).containsExactly("cyd");
        assertThat(clans.membersOf("red")).containsExactly("ann", "bob");
    }

    @Test
    void deletingTheTeamsSettlesThemFirstAndFreesTheBoard() {
        Teams clans = paying(players).build(store);
        play(players, clans);
        clock.advance(DAY);
        assertThatThrownBy(clans::delete).hasMessageContaining("has yet to settle period 2025-06-02");
        clock.advance(GRACE);
        players.housekeeping().run();
        assertThatThrownBy(players::delete).hasMessageContaining("team-standings:clans");
        players.submit("ann", 1);

        clans.delete();
        clans.delete();
        assertThat(paid).containsExactly("2025-06-02 [red=30, blue=25]");
        assertThat(store.boards()).containsExactly("players");
        assertThatThrownBy(() -> clans.join("ann", "red")).isInstanceOf(BoardDeletedException.class);
        assertThat(keys()).noneMatch(key -> key.contains("teams-of"));
        assertThat(rows(players)).containsExactly("ann=1");

        Teams again = clansOf(players).build(store);
        assertThat(again.teamOf("ann")).isEmpty();
        assertThat(again.ranking().top(1).degradations()).isEmpty();
        again.delete();
        endTheDay();
        players.delete();
    }

    @Test
    void deletingTheBoardDeletesItsTeams() {
        Teams clans = clansOf(players).build(store);
        play(players, clans);
        endTheDay();
        clans.join("ann", "blue");
        clans.refresh();
        if (kind == StoreKind.REDIS) {
            UndeclaredState state =
                    new UndeclaredState(prefix, key -> lines("HKEYS", key), key -> lines("ZRANGE", key, "0", "-1"));
            assertThat(keys()).anyMatch(key -> key.endsWith(":roster"));
            assertThat(state.among(keys())).isEmpty();
        }
        players.delete();
        assertThat(store.boards()).isEmpty();
        assertThat(keys()).allMatch(key -> key.equals(prefix + ":{boards}"));

        Teams next = clansOf(board().resets(DAILY).build(store)).build(store);
        next.join("ann", "green");
        players.delete();
        assertThat(next.teamOf("ann")).contains("green");
    }

    @Test
    void anAsyncDeletionOfTheBoardPaysAndDeletesItsTeamsToo() {
        Teams clans = paying(players).build(store);
        play(players, clans);
        endTheDay();
        players.housekeeping().run();
        clans.refresh();
        clansOf(players).build(store).housekeeping().run();
        assertThatThrownBy(players.async().delete().toCompletableFuture()::join)
                .hasMessageContaining("handler 'pay' has yet to settle");

        clans.housekeeping().run();
        players.async().delete().toCompletableFuture().join();
        assertThat(store.boards()).isEmpty();
        assertThat(clansOf(board().resets(DAILY).build(store)).build(store).teamOf("ann"))
                .isEmpty();
    }

    @Test
    void teamsThatAreDeletedDuringAnErasureDoNotMakeTheBoardLookDeleted() {
        Teams clans = clansOf(players).build(store);
        play(players, clans);
        AtomicBoolean deletes = new AtomicBoolean(true);
        LeaderboardStore racing = new InterceptedStore(store, (operation, arguments, real) -> {
            if (operation.getDeclaringClass() == Rosters.class && deletes.getAndSet(false)) {
                clans.delete();
            }
            return real.get();
        });
        assertThat(board().resets(DAILY).build(racing).erase(List.of("ann")).isComplete())
                .isTrue();
        assertThat(store.boards()).containsExactly("players");
    }

    /** Returns all that Redis has as one text, or nothing for the other store. */
    private List<String> stored() {
        String dump = """
                local all = {}
                local reads = { zset = { 'ZRANGE', 0, -1 }, hash = { 'HGETALL' }, set = { 'SMEMBERS' } }
                for _, key in ipairs(redis.call('KEYS', ARGV[1])) do
                  local read = reads[redis.call('TYPE', key).ok]
                  local text = key .. (read and table.concat(redis.call(read[1], key, unpack(read, 2))) or redis.call('GET', key))
                  all[#all + 1] = (string.gsub(text, '%W', ' '))
                end
                return all""";
        return kind == StoreKind.REDIS
                ? List.of(RedisServer.shared().cli("EVAL", dump, "0", prefix + ":*"))
                : List.of();
    }

    private List<String> keys() {
        return kind == StoreKind.REDIS ? lines("KEYS", prefix + ":*") : List.of();
    }

    private static List<String> lines(String... command) {
        return RedisServer.shared().cli(command).lines().toList();
    }
}
