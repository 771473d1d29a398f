package io.leaderboard.cli;

import io.leaderboard.BoardPeriod;
import io.leaderboard.RankEntry;
import io.leaderboard.cli.output.Text;
import io.leaderboard.internal.spi.shared.Seats.Seat;
import io.leaderboard.league.internal.Cohorts;
import io.leaderboard.league.internal.Ladder;
import io.leaderboard.league.internal.LeagueCalendar;
import io.leaderboard.league.internal.MemberTiers;
import io.leaderboard.league.internal.RankedCohort;
import io.leaderboard.league.internal.SeatPlans;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The cohorts of one period of a league. Reading them writes nothing. */
final class PeriodCohorts {
    private final Cohorts cohorts;
    private final BoardPeriod period;
    private final Ladder ladder;

    PeriodCohorts(SeatPlans seats, BoardPeriod period) {
        cohorts = new Cohorts(seats);
        this.period = period;
        ladder = cohorts.rules().of(period);
    }

    Optional<RankedCohort> of(String member) {
        return cohorts.seatOf(member, period).flatMap(this::read);
    }

    /** Returns the cohort with a name such as "silver/2", or fails. */
    RankedCohort named(String name) {
        int slash = name.lastIndexOf('/');
        int tier = slash < 0 ? -1 : ladder.tiers().indexOf(name.substring(0, slash));
        String number = name.substring(slash + 1);
        Optional<RankedCohort> found = tier >= 0 && number.matches("[1-9]\\d{0,8}")
                ? read(new Seat(tier, Integer.parseInt(number) - 1))
                : Optional.empty();
        return found.orElseThrow(() -> new IllegalArgumentException(
                "there is no cohort " + Text.quote(name) + " in period " + period.id() + "; it has " + describe()));
    }

    /** Returns the first cohort of the highest tier that has one. */
    Optional<RankedCohort> highest() {
        return IntStream.iterate(ladder.tiers().size() - 1, tier -> tier >= 0, tier -> tier - 1)
                .mapToObj(tier -> read(new Seat(tier, 0)))
                .flatMap(Optional::stream)
                .findFirst();
    }

    /** Returns the cohorts from the lowest tier on. Each is read when the stream reaches it. */
    Stream<RankedCohort> all() {
        return cohorts.all(period, ladder).toList().stream().flatMap(seat -> read(seat).stream());
    }

    /** Returns how many cohorts each tier has. */
    Map<String, Integer> counts() {
        Map<String, Integer> counts = new LinkedHashMap<>();
        for (int tier = 0; tier < ladder.tiers().size(); tier++) {
            counts.put(ladder.tiers().get(tier), cohorts.count(period, tier));
        }
        return counts;
    }

    String describe() {
        String names = counts().entrySet().stream()
                .filter(tier -> tier.getValue() > 0)
                .map(tier -> tier.getKey() + "/1"
                        + (tier.getValue() > 1 ? " to " + tier.getKey() + "/" + tier.getValue() : ""))
                .collect(Collectors.joining(", "));
        return names.isEmpty() ? "no cohort" : names;
    }

    /** A leader without a seat shows no loss if it never joined, as after a write past the league. */
    boolean hasLostSeats(Leagues leagues) {
        List<String> leader =
                period.top(1).entries().stream().map(RankEntry::member).toList();
        return cohorts.plans().withLostSeats().stream()
                        .anyMatch(lost -> lost.id().equals(period.id()))
                && new MemberTiers(leagues.tiers(cohorts.plans()))
                                .countJoinedSince(LeagueCalendar.startOf(period), leader)
                        > 0;
    }

    private Optional<RankedCohort> read(Seat seat) {
        return cohorts.plans().calendar().isPlayed(period) ? cohorts.read(period, ladder, seat) : Optional.empty();
    }
}
