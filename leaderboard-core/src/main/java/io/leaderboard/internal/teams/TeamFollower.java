package io.leaderboard.internal.teams;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.internal.catalog.Inventory;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.read.Followed;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.roster.ChangedTeams;
import io.leaderboard.internal.roster.Cutoffs;
import io.leaderboard.internal.roster.FencedWrites;
import io.leaderboard.internal.roster.TeamHistory;
import io.leaderboard.internal.spi.ChangeFeed;
import io.leaderboard.internal.spi.StoredKind;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Brings the open periods of the teams up to date, a round at a time. It stores nothing but the teams' scores. At its start, and whenever
 * it may have missed anything, it works every team out again. Any number of followers can run at once.
 */
final class TeamFollower {
    private static final Duration RECORD_EVERY = Duration.ofSeconds(1);

    private final TeamParts parts;
    private final RankedMembers known;
    private final FencedWrites writes;
    private final TeamScores scores;
    private final ReentrantLock lock = new ReentrantLock();
    private Map<FeedReading.Source, ChangeFeed.Place> places = Map.of();
    private Set<String> openTables = Set.of();
    private boolean startsAgain;
    private Instant recorded = Instant.EPOCH;

    TeamFollower(TeamParts parts, long maxMemory) {
        this.parts = parts;
        known = new RankedMembers(parts.members().codec(), maxMemory);
        writes = new FencedWrites(parts.ranking(), FencedWrites.LIVE, this::startAgain);
        scores = new TeamScores(parts, writes, known);
    }

    /** Returns when the teams show all that had changed before this call. Blocks. */
    void round(Runnable afterEachStep) {
        lock.lock();
        try {
            follow(afterEachStep);
        } finally {
            lock.unlock();
        }
    }

    /** Frees the memory, unless a round is under way. */
    void rest() {
        if (lock.tryLock()) {
            try {
                startAgain();
            } finally {
                lock.unlock();
            }
        }
    }

    private void startAgain() {
        known.forgetTables(table -> true);
        startsAgain = true;
    }

    private void follow(Runnable afterEachStep) {
        Instant began = parts.members().now();
        // The notes come first, so that each table which another follower has worked out before them is listed below.
        ChangedTeams noted = new ChangedTeams(parts.roster());
        CompletableFuture<Inventory> peek =
                ShardSet.root(parts.ranking()).shards().peek();
        Inventory members =
                Futures.await(ShardSet.root(parts.members()).shards().peek());
        Inventory teams = Futures.await(peek);
        new TeamViews(parts).follow();
        parts.refuseIfBeingFilled();
        writes.readMarks();
        if (startsAgain || noted.coverAll()) {
            places = Map.of();
            startsAgain = false;
        }
        // A period that has just closed gets one more round, so that it need not wait for housekeeping to show its last
        // scores.
        List<Period> periods = Stream.concat(members.tables().stream(), teams.tables().stream())
                .distinct()
                .flatMap(table -> parts.members().registration().periodOf(table).stream())
                .filter(period -> !teams.isClosed(period)
                        && (!members.isClosed(period) || openTables.contains(period.tableName())))
                .toList();
        FeedReading feeds = new FeedReading(ShardSet.root(parts.members()), periods, places);
        List<Period> followed =
                periods.stream().filter(period -> !feeds.hasGap(period)).toList();
        Set<String> current = tablesOf(followed.stream());
        if (followed.size() < periods.size()
                || places.keySet().stream().anyMatch(source -> !current.contains(source.table()))) {
            known.forgetTables(table -> !current.contains(table));
        }
        scores.update(takeChanges(noted, feeds, followed), followed, afterEachStep);
        scores.updateAll(periods.stream().filter(feeds::hasGap).toList(), afterEachStep);
        noted.remove();
        places = feeds.places();
        openTables = tablesOf(periods.stream().filter(period -> !members.isClosed(period)));
        if (Duration.between(recorded, began).abs().compareTo(RECORD_EVERY) >= 0) {
            tellReaders(began, members);
            recorded = began;
        }
    }

    private void tellReaders(Instant until, Inventory members) {
        Ledger records = parts.ranking().records(StoredKind.TEAMS_FOLLOWED);
        Futures.awaitWrite(Futures.forAll(
                parts.members().views(),
                view -> records.putIf(
                        view.name(), new Followed(until, members.floor(view.name())).text(), old -> true)));
        // A deletion that has run meanwhile has not seen these records.
        Futures.awaitWrite(parts.ranking()
                .known()
                .confirmAlive()
                .exceptionallyCompose(Futures.cleanUpIf(BoardDeletedException.class::isInstance, records::clear)));
    }

    /** Brings the members in memory up to date, and returns the teams that have changed. A later move has a later note. */
    private Set<String> takeChanges(ChangedTeams noted, FeedReading feeds, List<Period> periods) {
        Set<String> teams = noted.teams().collect(Collectors.toCollection(HashSet::new));
        periods.forEach(period -> teams.forEach(team -> known.forget(period.tableName(), team)));
        Set<String> members = periods.stream()
                .flatMap(period -> feeds.changesIn(period).keySet().stream())
                .collect(Collectors.toSet());
        Map<String, TeamHistory> histories = parts.memberships().historiesOf(members);
        if (histories.isEmpty()) {
            return teams;
        }
        Cutoffs cutoffs = parts.memberships().cutoffs();
        for (Period period : periods) {
            long end = cutoffs.endOf(period);
            feeds.changesIn(period)
                    .forEach((member, position) -> Optional.ofNullable(histories.get(member))
                            .flatMap(history -> history.teamAt(end))
                            .ifPresent(team -> {
                                known.update(period.tableName(), team, member, position);
                                teams.add(team);
                            }));
        }
        return teams;
    }

    private static Set<String> tablesOf(Stream<Period> periods) {
        return periods.map(Period::tableName).collect(Collectors.toSet());
    }
}
