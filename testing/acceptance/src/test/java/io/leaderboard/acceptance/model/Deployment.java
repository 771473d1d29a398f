package io.leaderboard.acceptance.model;

import io.leaderboard.BoardPeriod;
import io.leaderboard.BoardView;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.Settlement;
import io.leaderboard.archive.Tier;
import io.leaderboard.cache.SnapshotCache;
import io.leaderboard.cache.SnapshotCacheBuilder;
import io.leaderboard.testkit.MovableClock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The real side of a run: a store, the board in use, its cache and archives, and what its handler was given. */
final class Deployment implements AutoCloseable {
    record Caching(boolean shared, int topSize, boolean estimates, boolean checksVersion) {}

    record Payment(Model.Place place, List<RankEntry> standings) {}

    final MovableClock clock = new MovableClock(Timetable.START);
    final List<Payment> payments = Collections.synchronizedList(new ArrayList<>());
    final Caching caching;
    private final MovableClock cacheClock = new MovableClock(Instant.now());
    private final Site site;
    private final Settings settings;
    private final List<Tier> tiers;
    private LeaderboardStore store;
    private Leaderboard board;
    private Leaderboard cached;
    private boolean cacheMayLag;

    Deployment(Site site, Settings settings, Dice dice) {
        this.site = site;
        this.settings = settings;
        tiers = settings.newTiers();
        caching = new Caching(dice.oneIn(2), dice.anyOf(List.of(4, 1_000)), dice.oneIn(3), dice.oneIn(4));
        store = site.emptyStore(cacheClock);
        use(build("board", settings.shape().shards()));
    }

    Leaderboard build(String name, int shards) {
        return settings.builder(name, shards, tiers, this::pay).clock(clock).build(store);
    }

    /** Goes on with this board, and a new cache. */
    void use(Leaderboard next) {
        SnapshotCacheBuilder cache = (caching.shared ? SnapshotCache.hot(store) : SnapshotCache.builder())
                .topSize(caching.topSize)
                .timeout(Duration.ofSeconds(60))
                .ticker(() -> cacheClock.millis() * 1_000_000);
        if (caching.estimates) {
            cache.estimateRanks(0.1);
        }
        if (caching.checksVersion) {
            cache.checkVersionEvery(Duration.ofSeconds(5));
        }
        board = next;
        cached = cache.build().wrap(next);
        cacheMayLag = true;
    }

    /** Loses all data, and every process that knew of it. */
    void replaceStore() {
        store.close();
        store = site.emptyStore(cacheClock);
    }

    /** Returns the board for a read, or for a change after {@link #allowCacheToLag}. */
    Leaderboard board(String partition, boolean throughCache) {
        Leaderboard whole = throughCache ? cached : board;
        return partition.isEmpty() ? whole : whole.partition(partition);
    }

    LeaderboardStore store() {
        return store;
    }

    Leaderboard board() {
        return board;
    }

    /** Notes a change that the cache need not show before its TTL has passed. */
    void allowCacheToLag() {
        cacheMayLag = true;
    }

    /** Lets the TTL pass, but only if the cache may lag. All other changes it must show at once. */
    void letCacheCatchUp() {
        if (cacheMayLag) {
            cacheClock.advance(Duration.ofMinutes(2));
            site.expireSnapshots();
            cacheMayLag = false;
        }
    }

    void letStoreTimePass(Duration time) {
        cacheClock.advance(time);
        site.letPass(time);
    }

    ModelPeriod.PeriodKey keyOf(BoardPeriod period) {
        Timetable view = settings.views().stream()
                .filter(own -> own.reset().equals(period.reset()))
                .findAny()
                .orElseThrow();
        return new ModelPeriod.PeriodKey(
                view, view.rolls() ? Timetable.Span.ENDLESS : new Timetable.Span(period.start(), period.end()));
    }

    BoardPeriod period(Model.Place place, boolean throughCache) {
        BoardView view =
                board(place.partition(), throughCache).view(place.key().view().reset());
        Timetable.Span span = place.key().span();
        return span.equals(Timetable.Span.ENDLESS) ? view.currentPeriod() : view.periodAt(span.start());
    }

    @Override
    public void close() {
        store.close();
    }

    private void pay(Settlement settlement) {
        payments.add(new Payment(
                new Model.Place(settlement.partition().orElse(""), keyOf(settlement.period())),
                settlement.standings().toList()));
    }
}
