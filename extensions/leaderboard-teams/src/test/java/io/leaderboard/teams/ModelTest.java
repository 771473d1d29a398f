package io.leaderboard.teams;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Aggregation;
import io.leaderboard.BoardChange;
import io.leaderboard.BoardPeriod;
import io.leaderboard.BoardView;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.Outcome;
import io.leaderboard.Ranking;
import io.leaderboard.Reset;
import io.leaderboard.Settlement;
import io.leaderboard.Submission;
import io.leaderboard.testkit.Backups;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Plays at random with the other features of a board, and compares every period of the teams with plain sums. */
@ParameterizedClass
@EnumSource(Fixture.StoreKind.class)
class ModelTest extends Fixture {
    private static final Reset WINDOW = Reset.rolling(Duration.ofHours(36), Duration.ofHours(12));
    private static final int MEMBERS = 12;

    private record Move(
            Instant time, String member, @Nullable String team) {}

    private final long seed =
            Long.getLong("leaderboard.seed", ThreadLocalRandom.current().nextLong());
    private final Random random = new Random(seed);
    private final int best = random.nextBoolean() ? 2 : 10_000;
    private final long memory = random.nextInt(3) == 0 ? random.nextInt(4_000) : Long.MAX_VALUE;
    private final boolean sums = random.nextBoolean();
    private final List<Move> moves = new ArrayList<>();
    private final Map<String, String> lastIds = new HashMap<>();
    private final Map<String, Map<String, BigDecimal>> settled = new HashMap<>();
    private final List<Teams> instances = new ArrayList<>();
    private Leaderboard players = define().build(store);
    private int shards = 1;

    ModelTest(StoreKind kind) {
        super(kind);
        start();
    }

    @Test
    void theTeamsAgreeWithTheModel() {
        run(kind == StoreKind.MEMORY ? 130 : 40);
    }

    @Test
    @Tag("slow")
    void theTeamsAgreeWithTheModelForLong() {
        run(1_500);
    }

    private LeaderboardBuilder define() {
        LeaderboardBuilder board = board().totals(WEEKLY)
                .closeAfter(Duration.ofHours(6))
                .decimals(1)
                .keepSubmissions(Duration.ofDays(366));
        return sums
                ? board.resets(DAILY, WINDOW, Reset.never())
                : board.resets(DAILY, Reset.never()).aggregation(Aggregation.BEST);
    }

    private void start() {
        instances.clear();
        for (int i = 0; i < 2; i++) {
            instances.add(clansOf(players)
                    .countBest(best)
                    .maxMemory(memory)
                    .onClose("pay", this::settle)
                    .build(store));
        }
    }

    private void run(int steps) {
        try {
            for (int step = 1; step <= steps; step++) {
                act(step);
                if (step % 100 == 20) {
                    erase(member());
                } else if (step % 100 == 28 && shards < 4) {
                    shards *= 2;
                    BoardChange.of(players).shards(shards).run();
                } else if (step % 200 == 36) {
                    moveToAnotherStore();
                }
                if (random.nextInt(8) == 0) {
                    compare();
                }
            }
            players.submit("last", 1);
            clock.advance(Duration.ofDays(8));
            teams().housekeeping().run();
            compare();
            for (Reset reset : List.of(DAILY, WEEKLY)) {
                assertThat(teams().view(reset).periods())
                        .isNotEmpty()
                        .allMatch(period -> settled.containsKey(period.id()));
            }
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError("failed with -Dleaderboard.seed=" + seed, e);
        }
    }

    private void act(int step) {
        String member = member();
        switch (random.nextInt(20)) {
            case 0, 1, 2, 3 -> {
                String team = "team" + random.nextInt(4);
                teams().join(member, team);
                moves.add(new Move(clock.instant(), member, team));
            }
            case 4 -> {
                assertThat(teams().leave(member)).isEqualTo(teamsAt(Instant.MAX).containsKey(member));
                moves.add(new Move(clock.instant(), member, null));
            }
            case 5, 6 -> clock.advance(Duration.ofHours(3L * (1 + random.nextInt(6))));
            case 7 -> (random.nextBoolean() ? teams().housekeeping() : players.housekeeping()).run();
            case 8 -> moderate(member);
            case 9 -> Optional.ofNullable(lastIds.remove(member)).ifPresent(id -> players.revoke(member, id));
            case 10 -> players.currentPeriod().set(Submission.of(member, random.nextInt(50)));
            default -> {
                Submission submission = Submission.of(member, BigDecimal.valueOf(random.nextInt(1_000) - 100, 1))
                        .at(clock.instant().minus(Duration.ofHours(random.nextInt(8))))
                        .id("event" + step);
                if (players.submit(submission).outcome() == Outcome.APPLIED) {
                    lastIds.put(member, "event" + step);
                }
            }
        }
    }

    private void moderate(String member) {
        lastIds.remove(member);
        if (!players.reinstate(member) && !players.unban(member)) {
            switch (random.nextInt(3)) {
                case 0 -> players.ban(member);
                case 1 -> players.suspend(member);
                default -> players.remove(member);
            }
        }
    }

    /** The teams are settled first, because a pending erasure also reaches periods that close later. */
    private void erase(String member) {
        teams().housekeeping().run();
        assertThat(players.erase(List.of(member)).isComplete()).isTrue();
        moves.removeIf(move -> move.member.equals(member));
        lastIds.remove(member);
    }

    private void moveToAnotherStore() {
        byte[] backup = Backups.of(players);
        store = emptyStore();
        players = define().build(store);
        shards = 1;
        start();
        teams().refresh();
        Backups.restore(backup, players);
        players.housekeeping().forgetLostShards();
        teams().housekeeping().forgetLostShards();
    }

    private void settle(Settlement settlement) {
        BoardPeriod period = settlement.period();
        Map<String, BigDecimal> standings = Sums.shown(period);
        assertThat(standings).as("the final standings of %s", period).isEqualTo(expected(period));
        assertThat(settled.put(period.id(), standings))
                .as("an earlier settlement of %s", period)
                .isNull();
    }

    private void compare() {
        Teams teams = teams();
        teams.refresh();
        for (Reset reset : players.resets()) {
            BoardPeriod current = teams.view(reset).currentPeriod();
            for (BoardPeriod period : Stream.concat(Stream.of(current), current.previous().stream())
                    .toList()) {
                // An erasure changes the members' closed periods, but not what the teams have been paid for.
                Map<String, BigDecimal> expected =
                        settled.containsKey(period.id()) ? settled.get(period.id()) : expected(period);
                assertThat(Sums.shown(period)).as("%s", period).isEqualTo(expected);
            }
        }
        String member = member();
        assertThat(teams.teamOf(member).orElse(null))
                .isEqualTo(teamsAt(Instant.MAX).get(member));
    }

    private Map<String, BigDecimal> expected(BoardPeriod ofTeams) {
        BoardView view = players.view(ofTeams.reset());
        Ranking members = ofTeams.next().isPresent() ? view.periodAt(ofTeams.start()) : view;
        return Sums.expected(members, teamsAt(ofTeams.end()), best);
    }

    private Map<String, String> teamsAt(Instant end) {
        Map<String, String> teamOf = new HashMap<>();
        moves.stream()
                .filter(move -> move.time.isBefore(end))
                .forEach(move -> teamOf.compute(move.member, (member, old) -> move.team));
        return teamOf;
    }

    private Teams teams() {
        return instances.get(random.nextInt(5) == 0 ? 1 : 0);
    }

    private String member() {
        return "m" + random.nextInt(MEMBERS);
    }
}
