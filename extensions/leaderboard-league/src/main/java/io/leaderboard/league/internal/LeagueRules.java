package io.leaderboard.league.internal;

import io.leaderboard.BoardPeriod;
import io.leaderboard.DefinitionConflictException;
import io.leaderboard.StoreException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.league.League;
import java.util.Optional;
import java.util.stream.LongStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells which rules a period has. No instance goes by its own settings: it adds them to the history. A period takes its
 * rules from there with its first seat, and stores them, so that a change which races with its start cannot give it two.
 */
public final class LeagueRules {
    private static final Logger LOG = LoggerFactory.getLogger(League.class);
    private static final int MAX_RULES = 1_000;

    private final SeatPlans plans;
    private final StoredHistory history;

    public LeagueRules(SeatPlans plans) {
        this.plans = plans;
        history = new StoredHistory(plans);
    }

    /** Makes these the rules from the next period on, unless the league has had them or has a higher version. */
    public void declare(Ladder given) {
        RuleHistory before = history.load();
        Ladder held = before.latest().orElse(given);
        if (!before.since().containsKey(given) && given.version() >= held.version()) {
            if (!given.keepsTiersOf(held)) {
                throw otherTiers(held, given);
            }
            if (before.since().size() >= MAX_RULES) {
                throw new DefinitionConflictException(
                        "'" + name() + "' has had " + MAX_RULES + " sets of rules, which is the limit");
            }
            history.add(given, timeOfChange(before));
            held = history.load().latest().orElse(given);
        }
        if (!held.keepsTiersOf(given) && !given.keepsTiersOf(held)) {
            throw otherTiers(held, given);
        }
        if (!held.equals(given)) {
            LOG.warn(
                    "'{}' is built with {}, but goes by its later rules {}. To go back, keep their tiers and set rulesVersion to {}",
                    name(),
                    given.text(),
                    held.text(),
                    held.version() + 1L);
        }
    }

    /** A clock that is behind must not put the change ahead of an earlier one, or of a period that has begun. */
    private long timeOfChange(RuleHistory before) {
        LongStream begun = Futures.await(plans.listed().all()).entrySet().stream()
                .filter(period -> !period.getValue().equals(SeatPlans.LISTED))
                .mapToLong(period -> Long.parseLong(period.getKey()));
        return LongStream.concat(begun, before.since().values().stream().mapToLong(since -> since + 1))
                .reduce(plans.board().clockCheck().reached().toEpochMilli(), Math::max);
    }

    /** Returns the rules of the periods that have yet to begin, or nothing if the store has no rules. */
    public Optional<Ladder> latest() {
        return history.load().latest();
    }

    /** Returns a period's rules without storing them. The time between seasons has those of the next season. */
    public Ladder of(BoardPeriod period) {
        if (!plans.calendar().isPlayed(period)) {
            return latest().orElseThrow(this::missing);
        }
        return stored(period).map(PeriodRules::ladder).orElseGet(() -> dueIn(period, history.load()));
    }

    int seatsPerCohort(BoardPeriod period) {
        return stored(period)
                .map(PeriodRules::seatsPerCohort)
                .orElseGet(() -> of(period).cohortSize());
    }

    private Optional<PeriodRules> stored(BoardPeriod period) {
        return Futures.await(plans.listed().get(SeatPlans.key(period))).flatMap(PeriodRules::parse);
    }

    /** Returns a period's rules, after storing them if it has none. That also lists the period, so that its seats are found. */
    public PeriodRules fix(BoardPeriod period) {
        String key = SeatPlans.key(period);
        Optional<String> record = Futures.await(plans.listed().get(key));
        while (record.flatMap(PeriodRules::parse).isEmpty()) {
            PeriodRules own = firstRulesOf(period);
            record = Futures.await(plans.listed().swap(key, record.orElse(null), own.text()));
        }
        PeriodRules stored = record.flatMap(PeriodRules::parse).orElseThrow();
        return isAsKnown(period, stored) ? stored : repaired(period, stored, history.load());
    }

    private PeriodRules firstRulesOf(BoardPeriod period) {
        Ladder due = dueIn(period, history.load());
        ExistingSeats seats = new ExistingSeats(plans, period);
        if (seats.hasAnyIn(due.tiers().size(), due.tiers().size() + 1)) {
            throw missing();
        }
        return new PeriodRules(plans.board().now().toEpochMilli(), seats.cohortSizeFor(due), due);
    }

    /** Writes back what the store has lost of the history, and gives the periods their rules back. */
    public void repair() {
        RuleHistory all = history.load();
        Futures.await(plans.listed().all())
                .forEach((key, record) -> PeriodRules.parse(record)
                        .ifPresent(stored -> plans.periodOf(key)
                                .filter(period -> !isAsKnown(period, stored))
                                .ifPresent(period -> repaired(period, stored, all))));
    }

    private boolean isAsKnown(BoardPeriod period, PeriodRules stored) {
        return history.known().forPeriod(period.start().toEpochMilli()).equals(Optional.of(stored.ladder()));
    }

    /**
     * After a loss, an instance that knew only a part of the history may have stored the period's rules. Nobody moves by them
     * until the period closes, and it does not close during a loss. The cohorts that have been formed keep their size.
     */
    private PeriodRules repaired(BoardPeriod period, PeriodRules stored, RuleHistory all) {
        Ladder due = all.forPeriod(period.start().toEpochMilli()).orElse(stored.ladder());
        if (due.equals(stored.ladder())
                || !isAfterLoss(stored)
                || period.isClosed()
                || new ExistingSeats(plans, period)
                        .hasAnyIn(due.tiers().size(), stored.ladder().tiers().size())) {
            return stored;
        }
        PeriodRules right = new PeriodRules(stored.storedMillis(), stored.seatsPerCohort(), due);
        return Futures.await(plans.listed().swap(SeatPlans.key(period), stored.text(), right.text()))
                .flatMap(PeriodRules::parse)
                .orElseGet(() -> fix(period));
    }

    private boolean isAfterLoss(PeriodRules stored) {
        Board board = plans.board();
        Futures.await(ShardSet.root(board).loadLosses());
        return board.losses()
                .of(board.address())
                .filter(loss -> loss.soundAt().toEpochMilli() <= stored.storedMillis())
                .isPresent();
    }

    private Ladder dueIn(BoardPeriod period, RuleHistory all) {
        return all.forPeriod(period.start().toEpochMilli()).orElseThrow(this::missing);
    }

    private StoreException missing() {
        return new StoreException(
                StoreException.Reason.DAMAGED,
                "the store has lost the rules of '" + name()
                        + "'. Restore a backup, or start your application with the latest settings");
    }

    private DefinitionConflictException otherTiers(Ladder stored, Ladder given) {
        return new DefinitionConflictException("'" + name() + "' exists with the tiers " + stored.tiers()
                + " in the store, but has " + given.tiers() + " here; tiers can only be added, above the highest");
    }

    private String name() {
        return plans.scores().name();
    }
}
