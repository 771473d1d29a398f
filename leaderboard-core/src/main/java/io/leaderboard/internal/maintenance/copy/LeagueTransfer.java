package io.leaderboard.internal.maintenance.copy;

import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.StoredBoards;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.write.Moderation;
import io.leaderboard.internal.model.BoardSettings;
import io.leaderboard.internal.model.Options;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.spi.shared.Seats;
import io.leaderboard.internal.value.Names;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;

/** Exports and loads what a league has beside its board of scores. Its methods block. */
record LeagueTransfer(Board scores) {

    private static final String SCORES = "league:";
    private static final String TIERS = "league-tiers:";
    // The tier below the first holds the mark of an accepted loss.
    private static final int FIRST_TIER = -1;
    private static final int TIERS_ASKED = 101;
    private static final int COHORTS_AT_ONCE = 64;
    // The token of an arrival whose member waits for a seat.
    private static final String WAITING = "/~";
    private static final int MAX_WAITS = 50;
    private static final Duration WAIT = Duration.ofMillis(100);

    static boolean isLeague(String board) {
        return board.startsWith(SCORES);
    }

    boolean isLeague() {
        return isLeague(scores.name());
    }

    Optional<Board> tiers() {
        return isLeague() ? StoredBoards.openStored(nameOfTiers(), options(), scores.backend()) : Optional.empty();
    }

    /** Returns the board of tiers, after registering it with another league's settings if it is missing. */
    Board tiersLike(Header other) {
        return StoredBoards.openOrRegister(
                new BoardSettings(nameOfTiers(), other.definition(), options()), other.revision(), scores.backend());
    }

    void exportSeats(Consumer<Item> sink) {
        for (long period : isLeague() ? periods() : Set.<Long>of()) {
            List<Long> taken =
                    Futures.await(Futures.each(TIERS_ASKED, i -> seats().taken(plan(period), FIRST_TIER + i)));
            for (int i = 0; i < TIERS_ASKED; i++) {
                if (taken.get(i) > 0) {
                    exportTier(period, FIRST_TIER + i, sink);
                }
            }
        }
    }

    LeagueRulesTransfer rules() {
        return new LeagueRulesTransfer(records());
    }

    boolean hasSettled() {
        return isLeague() && Futures.await(records().under("settled:").hasAny());
    }

    /**
     * Makes all members wait for a seat, and removes their tiers. They were seated as newcomers after a loss, and those records
     * would beat a backup's. The board must be held, so that nobody is seated meanwhile. It is safe to run again.
     */
    void unseatAll() {
        if (!isLeague()) {
            return;
        }
        awaitArrivals();
        exportSeats(item -> {
            if (item instanceof Item.Cohort cohort && cohort.seat().tier() >= 0) {
                Function<String, String> key = member -> cohort.period() + "/" + Names.escape(member) + WAITING;
                Futures.awaitWrite(
                        Futures.forAll(cohort.members(), member -> arrivals().putIfAbsent(key.apply(member), "-")));
            }
        });
        periods().forEach(period -> Futures.awaitWrite(seats().drop(plan(period))));
        Futures.awaitWrite(records().under("checked:").clear());
        rules().clearPeriods();
        tiers().map(tiers -> new Moderation(ShardSet.root(tiers)))
                .ifPresent(writer -> Futures.awaitWrite(
                        arrivals().forEach((key, unused) -> writer.remove(Names.unescape(key.split("/", 3)[1])))));
    }

    /** A call that began before the hold may still seat its member. One that has died leaves its record, so the wait is bounded. */
    private void awaitArrivals() {
        List<String> calls = arrivals()
                .records()
                .map(Map.Entry::getKey)
                .filter(key -> !key.endsWith(WAITING))
                .toList();
        for (int waits = 0; waits < MAX_WAITS && !calls.isEmpty(); waits++) {
            Futures.await(Futures.delay(WAIT));
            calls = calls.stream()
                    .filter(key -> Futures.await(arrivals().get(key)).isPresent())
                    .toList();
        }
    }

    void load(Item.Cohort cohort) {
        Futures.awaitWrite(seats().put(plan(cohort.period()), cohort.seat(), cohort.members(), cohort.taken()));
    }

    List<String> members(long period, Seats.Seat seat) {
        return Futures.await(seats().members(plan(period), seat)).orElse(List.of());
    }

    /** The count is read after the cohorts, so that it never leaves room in one that is full. */
    private void exportTier(long period, int tier, Consumer<Item> sink) {
        for (int first = 0; ; first += COHORTS_AT_ONCE) {
            int from = first;
            List<Optional<List<String>>> cohorts = Futures.await(Futures.each(
                    COHORTS_AT_ONCE, i -> seats().members(plan(period), new Seats.Seat(tier, from + i))));
            long taken = Futures.await(seats().taken(plan(period), tier));
            for (int i = 0; i < COHORTS_AT_ONCE; i++) {
                if (cohorts.get(i).isEmpty()) {
                    return;
                }
                Seats.Seat seat = new Seats.Seat(tier, from + i);
                sink.accept(new Item.Cohort(period, seat, taken, cohorts.get(i).orElseThrow()));
            }
        }
    }

    private Set<Long> periods() {
        Set<Long> starts = new TreeSet<>();
        Futures.await(records().under("seats:").all()).keySet().forEach(start -> starts.add(Long.parseLong(start)));
        Futures.await(ShardSet.root(scores).shards().peek()).periods().forEach(period -> starts.add(period.order()));
        return starts;
    }

    private String plan(long period) {
        return scores.state().ledger().list() + ":" + period;
    }

    private String nameOfTiers() {
        return TIERS + scores.name().substring(SCORES.length());
    }

    private Options options() {
        return Options.plain(scores.registration().options().clock());
    }

    private Seats seats() {
        return scores.backend().seats();
    }

    private Ledger records() {
        return scores.records(StoredKind.LEAGUE);
    }

    private Ledger arrivals() {
        return scores.records(StoredKind.LEAGUE_ARRIVALS);
    }
}
