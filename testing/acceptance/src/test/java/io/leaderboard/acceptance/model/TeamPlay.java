package io.leaderboard.acceptance.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.BoardPeriod;
import io.leaderboard.Degradation;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.Settlement;
import io.leaderboard.acceptance.model.ModelPeriod.PeriodKey;
import io.leaderboard.teams.Teams;
import io.leaderboard.teams.TeamsBuilder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts teams on a run's board, moves members between them, and holds their rankings and payments against {@link ModelTeams}. */
final class TeamPlay {
    private static final List<String> NAMES = List.of("red", "blue", "grün/+ 1");

    private record Payment(PeriodKey key, List<RankEntry> standings, Map<String, List<String>> members) {}

    private final Checks checks;
    private final Deployment real;
    private final Dice dice;
    private final Consumer<String> log;
    private final int best;
    private final ModelTeams model;
    private final List<Teams> instances = new ArrayList<>();
    private final List<Payment> payments = Collections.synchronizedList(new ArrayList<>());
    private Set<Degradation> mayLinger = Set.of();

    TeamPlay(Checks checks, Dice dice, Consumer<String> log) {
        this.checks = checks;
        this.dice = dice;
        this.log = log;
        real = checks.real();
        best = dice.oneIn(2) ? dice.between(1, 3) : Integer.MAX_VALUE;
        model = new ModelTeams(checks.model(), best);
        log.accept("teams count their best " + best);
        followNewBoard();
        NAMES.forEach(this::join);
    }

    /** Goes on with the teams of the board that is in use now. */
    void followNewBoard() {
        instances.clear();
        startInstance();
    }

    void moveSome() {
        for (int left = dice.between(0, 2); left > 0; left--) {
            if (dice.oneIn(4)) {
                String member = anyMember();
                log.accept(member + " leaves");
                assertThat(any().leave(member))
                        .as("leave")
                        .isEqualTo(model.teams().containsKey(member));
                model.move(member, Optional.empty(), real.clock.instant());
            } else {
                join(dice.anyOf(NAMES));
            }
        }
        if (dice.oneIn(20)) {
            startInstance();
        }
    }

    /** A board that has lost its data does not know what was closed by hand, so a join there is made only if nothing was. */
    void playAfterLoss(boolean survives) {
        if (dice.oneIn(2) && !checks.model().partition(Settings.NO_PARTITION).hasClosedByHand()) {
            join(dice.anyOf(NAMES));
        }
        if (!survives && dice.oneIn(2)) {
            log.accept("refresh the teams");
            any().refresh();
        }
    }

    /** Other handles than the one that accepts a loss can take a second of real time to learn of that. */
    void acceptLoss() {
        mayLinger = Set.of(Degradation.DATA_LOST);
        any().housekeeping().forgetLostShards();
    }

    void erased(String member, boolean isComplete) {
        model.erase(member);
        if (isComplete) {
            model.finishErasures();
        }
    }

    /** The board's own housekeeping must follow, which purges and archives what the teams have let go, and ends the erasures. */
    void keepHouse() {
        if (dice.oneIn(3)) {
            log.accept("the board's housekeeping comes first");
            real.board().housekeeping().run();
        }
        any().housekeeping().run();
        Map<PeriodKey, List<Standing>> owed = model.keepHouse();
        assertThat(payments.stream().filter(paid -> !paid.standings.isEmpty()).map(Payment::key))
                .as("the periods of the teams that were paid")
                .containsExactlyInAnyOrderElementsOf(owed.keySet().stream()
                        .filter(key -> !owed.get(key).isEmpty())
                        .toList());
        for (Payment paid : payments) {
            checks.teams(paid.key, paid.standings, owed.getOrDefault(paid.key, List.of()));
            paid.members.forEach((team, members) -> assertThat(members)
                    .as("who shares the reward of %s in %s", team, paid.key)
                    .isEqualTo(membersOf(team, model.teamsIn(paid.key))));
        }
        payments.clear();
        model.finishErasures();
    }

    /** Leaves some rounds out, so that the teams also meet several steps at once. */
    void checkAtTimes() {
        if (dice.oneIn(2)) {
            check();
        }
    }

    void check() {
        log.accept("refresh and read the teams");
        Teams teams = any();
        teams.refresh();
        model.refresh();
        List<BoardPeriod> listed = checks.model().settings.views().stream()
                .flatMap(view -> teams.view(view.reset()).periods().stream())
                .toList();
        assertThat(listed.stream().map(real::keyOf))
                .as("the periods of the teams")
                .containsAll(model.periods());
        for (BoardPeriod period : listed) {
            PeriodKey key = real.keyOf(period);
            RankPage page = period.top(NAMES.size() + 1);
            checks.teams(key, page.entries(), model.standings(key));
            assertThat(page.degradations()).as("the teams in %s", key).isSubsetOf(mayLinger);
        }
        String member = anyMember();
        assertThat(teams.teamOf(member))
                .as("teamOf(%s)", member)
                .isEqualTo(Optional.ofNullable(model.teams().get(member)));
        String team = dice.anyOf(NAMES);
        assertThat(teams.membersOf(team)).as("membersOf(%s)", team).isEqualTo(membersOf(team, model.teams()));
    }

    private void join(String team) {
        List<String> members = Stream.generate(this::anyMember)
                .limit(dice.between(1, 3))
                .distinct()
                .toList();
        log.accept(members + " join " + team);
        any().joinAll(members, team);
        members.forEach(member -> model.move(member, Optional.of(team), real.clock.instant()));
    }

    private void startInstance() {
        TeamsBuilder builder = Teams.builder("clans", real.board())
                .maxMemory(dice.oneIn(3) ? dice.between(0, 4_000) : Long.MAX_VALUE)
                .refreshEvery(Duration.ofDays(1))
                .onClose("pay", this::pay)
                .manualHousekeeping();
        log.accept("build the teams");
        instances.add((best == Integer.MAX_VALUE ? builder : builder.countBest(best)).build(real.store()));
    }

    private void pay(Settlement settlement) {
        List<RankEntry> standings = settlement.standings().toList();
        payments.add(new Payment(
                real.keyOf(settlement.period()),
                standings,
                standings.stream()
                        .limit(1)
                        .map(RankEntry::member)
                        .collect(Collectors.toMap(
                                team -> team, team -> instances.get(0).membersOf(team, settlement.period())))));
    }

    private static List<String> membersOf(String team, Map<String, String> teamOf) {
        return teamOf.keySet().stream()
                .filter(id -> teamOf.get(id).equals(team))
                .toList();
    }

    private Teams any() {
        return dice.anyOf(instances);
    }

    /** Two of these score only in a crowd. */
    private String anyMember() {
        return checks.members().get(dice.between(0, Play.REGULARS + 1));
    }
}
