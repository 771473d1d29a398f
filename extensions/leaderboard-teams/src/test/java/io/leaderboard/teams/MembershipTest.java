package io.leaderboard.teams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Submission;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.spi.shared.Rosters;
import io.leaderboard.testkit.InterceptedStore;
import io.leaderboard.testkit.Threads;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Fixture.StoreKind.class)
class MembershipTest extends Fixture {
    private final Leaderboard players = board().build(store);

    MembershipTest(StoreKind kind) {
        super(kind);
    }

    @Test
    void aMemberIsInOneTeamAndTakesItsScoreAlong() {
        Teams clans = clansOf(players).build(store);
        play(players, clans);
        players.submit("loner", 99);
        clans.join("idle", "green");
        assertThat(refreshed(clans)).containsExactly("red=30", "blue=25");
        assertThat(rows(clans.ranking("red"))).containsExactly("ann=20", "bob=10");

        clans.join("bob", "blue");
        clans.join("bob", "blue");
        assertThat(refreshed(clans)).containsExactly("blue=35", "red=20");
        assertThat(clans.teamOf("bob")).contains("blue");
        assertThat(clans.membersOf("blue")).containsExactly("bob", "cyd");

        assertThat(clans.leave("ann")).isTrue();
        assertThat(clans.leave("ann")).isFalse();
        assertThat(clans.teamOf("ann")).isEmpty();
        assertThat(clans.ranking("red").size()).isZero();
        assertThat(refreshed(clans)).containsExactly("blue=35");
    }

    @Test
    void idsThatLookLikeKeysStayApart() {
        Teams clans = clansOf(players).build(store);
        List<String> ids = List.of("a", "a b", "a/", "a/+b", "a!", "@", "1:x,2:y", "{é}\n", "-", "名".repeat(85));
        for (int i = 0; i < ids.size(); i++) {
            clans.join(ids.get(i), ids.get(i));
            players.submit(ids.get(i), 100 - i);
        }
        clans.refresh();
        assertThat(rows(clans.ranking())).isEqualTo(rows(players));
        for (String id : ids) {
            assertThat(clans.teamOf(id)).contains(id);
            assertThat(clans.membersOf(id)).containsExactly(id);
        }
    }

    @Test
    void aFullTeamTakesNobodyEvenFromManyThreads() {
        Teams clans = clansOf(players).maxMembers(3).build(store);
        clans.join("ann", "blue");
        AtomicInteger refused = new AtomicInteger();
        Threads.run(8, thread -> {
            try {
                clans.join("m" + thread, "red");
            } catch (TeamFullException full) {
                refused.incrementAndGet();
            }
        });
        assertThat(refused).hasValue(5);
        List<String> red = clans.membersOf("red");
        assertThat(red).hasSize(3);
        clans.joinAll(red, "red");

        clans.leave(red.get(0));
        assertThatThrownBy(() -> clans.joinAll(List.of("ann", "bob"), "red"))
                .isInstanceOf(TeamFullException.class)
                .hasMessageContainingAll("'red'", "maxMembers, which is 3");
        assertThat(clans.teamOf("ann")).contains("blue");
        assertThat(clans.teamOf("bob")).isEmpty();
    }

    @Test
    void aMemberWhoIsMovedFromManyThreadsEndsInOneTeam() {
        Teams clans = clansOf(players).build(store);
        players.submit("ann", 7);
        Threads.run(4, thread -> IntStream.range(0, 5).forEach(i -> clans.join("ann", "team" + thread + i)));
        assertThat(refreshed(clans)).containsExactly(clans.teamOf("ann").orElseThrow() + "=7");
    }

    @Test
    @Tag("slow")
    void aTeamLargerThanAPageAndMoreTeamsThanAStepAreWhole() {
        Teams clans = clansOf(players).maxMembers(10_000).build(store);
        Map<String, String> teamOf = new HashMap<>();
        IntStream.range(0, 5_300).forEach(i -> teamOf.put("m" + i, i < 5_030 ? "team1" : "team" + i % 1_000));
        teamOf.keySet().stream()
                .collect(Collectors.groupingBy(teamOf::get))
                .forEach((team, ids) -> Paged.pieces(ids, 1_000).forEach(piece -> clans.joinAll(piece, team)));
        clans.join("m0", "team0");
        teamOf.put("m0", "team0");
        players.submitAll(teamOf.keySet().stream()
                .map(id -> Submission.of(id, id.length()))
                .toList());
        clans.refresh();
        assertThat(Sums.shown(clans.ranking()))
                .hasSize(272)
                .isEqualTo(Sums.expected(players, teamOf, Integer.MAX_VALUE));
    }

    @Test
    void aMemberWhoRejoinsWhileALargeTeamIsReadIsNotMissed() {
        LeaderboardStore own = emptyStore();
        Leaderboard daily = board().resets(DAILY).build(own);
        Teams clans = clansOf(daily).maxMembers(10_000).build(own);
        Paged.pieces(IntStream.range(0, 5_001).mapToObj(i -> "m" + i).toList(), 1_000)
                .forEach(piece -> clans.joinAll(piece, "red"));
        clans.join("ann", "red");
        clock.advance(DAY);
        clans.leave("ann");
        AtomicBoolean rejoins = new AtomicBoolean(true);
        LeaderboardStore racing = new InterceptedStore(own, (operation, arguments, real) -> {
            CompletableFuture<?> answer = real.get();
            if (operation.getDeclaringClass() == Rosters.class
                    && answer.join() instanceof Rosters.Reply reply
                    && reply.records().size() >= 5_000
                    && rejoins.getAndSet(false)) {
                clans.join("ann", "red");
            }
            return answer;
        });
        Teams reader = clansOf(board().resets(DAILY).build(racing)).build(racing);

        List<String> onMonday = reader.membersOf("red", daily.periodAt(MONDAY));

        assertThat(rejoins).isFalse();
        assertThat(onMonday.size()).isEqualTo(5_002);
        assertThat(onMonday.get(0)).isEqualTo("ann");
    }

    @Test
    void badArgumentsAreRefusedByName() {
        Teams clans = clansOf(players).build(store);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> clans.join("", "red"))
                .withMessageContaining("a member id");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> clans.join("ann", "x".repeat(257)))
                .withMessageContaining("a team's id");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> clans.joinAll(Collections.nCopies(1_001, "ann"), "red"))
                .withMessageContaining("1000");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> clans.view(DAILY))
                .withMessageContaining("board 'players'");
        assertThat(clans.teamOf("ann")).isEmpty();
    }
}
