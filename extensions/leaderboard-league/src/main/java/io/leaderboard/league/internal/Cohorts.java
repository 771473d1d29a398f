package io.leaderboard.league.internal;

import io.leaderboard.BoardPeriod;
import io.leaderboard.Leaderboard;
import io.leaderboard.Ranking;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.shared.Seats.Seat;
import java.util.Collection;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The cohorts of a league's periods. All scores of a period are on one board, and a cohort is the ranking among its members.
 * So a cohort costs housekeeping nothing until its period has closed.
 */
public record Cohorts(SeatPlans plans, LeagueRules rules) {
    public Cohorts(SeatPlans plans) {
        this(plans, new LeagueRules(plans));
    }

    public Optional<Seat> seatOf(String member, BoardPeriod period) {
        return Futures.await(plans.seatOf(member, period));
    }

    /** Returns nothing if nobody has had a seat there. */
    public Optional<RankedCohort> read(BoardPeriod period, Ladder ladder, Seat seat) {
        return read(period, ladder, seat, period::among);
    }

    private Optional<RankedCohort> read(
            BoardPeriod period, Ladder ladder, Seat seat, Function<Collection<String>, Ranking> among) {
        // Ids end as the board's settlement keys do. A restore can change that, so it is read each time.
        CompletableFuture<String> suffix = board().known()
                .nameReuse()
                .suffix(
                        board().address(),
                        board().views().get(0).at(period.start()).span());
        return Futures.await(plans.seats().members(plans.plan(period), seat))
                .map(members ->
                        new RankedCohort(ladder, period.id(), seat, Futures.await(suffix), among.apply(members)));
    }

    public Optional<RankedCohort> of(String member, BoardPeriod period) {
        return of(member, period, period::among);
    }

    /** Takes the cohort's ranking in this period from {@code among}. */
    public Optional<RankedCohort> of(String member, BoardPeriod period, Function<Collection<String>, Ranking> among) {
        CompletableFuture<Optional<Seat>> found = plans.seatOf(member, period);
        Ladder ladder = rules.of(period);
        return Futures.await(found).flatMap(seat -> read(period, ladder, seat, among));
    }

    /** Returns how many cohorts a tier has. */
    public int count(BoardPeriod period, int tier) {
        if (!plans.calendar().isPlayed(period)) {
            return 0;
        }
        long taken = Futures.await(plans.seats().taken(plans.plan(period), tier));
        return taken == 0 ? 0 : Math.toIntExact((taken - 1) / rules.seatsPerCohort(period) + 1);
    }

    /** Returns the seats of all cohorts of a period, from the lowest tier on. */
    public Stream<Seat> all(BoardPeriod period, Ladder ladder) {
        return IntStream.range(0, ladder.tiers().size())
                .boxed()
                .flatMap(tier -> IntStream.range(0, count(period, tier)).mapToObj(cohort -> new Seat(tier, cohort)));
    }

    public Leaderboard scores() {
        return plans.scores();
    }

    public Board board() {
        return plans.board();
    }
}
