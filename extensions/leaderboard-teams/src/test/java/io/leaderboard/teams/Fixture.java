package io.leaderboard.teams;

import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.Ranking;
import io.leaderboard.Reset;
import io.leaderboard.internal.value.Names;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/** A store, a clock that stands at the start of a week, and teams that change only when a test refreshes them. */
abstract class Fixture {
    static final Instant MONDAY = Instant.parse("2025-06-02T00:00:00Z");
    static final Duration DAY = Duration.ofDays(1);
    static final Duration GRACE = Duration.ofMinutes(5);
    static final Reset DAILY = Reset.daily(ZoneOffset.UTC);
    static final Reset WEEKLY = Reset.weekly(ZoneOffset.UTC);
    static final String TEAMS_BOARD = "teams-of:players/clans";

    enum StoreKind {
        MEMORY,
        REDIS
    }

    final MovableClock clock = new MovableClock(MONDAY);
    final String prefix = "t" + Names.randomToken();
    final List<String> paid = new ArrayList<>();
    final StoreKind kind;
    private final List<LeaderboardStore> stores = new ArrayList<>();
    LeaderboardStore store;

    Fixture(StoreKind kind) {
        this.kind = kind;
        store = kind == StoreKind.MEMORY
                ? closedLater(InMemoryStore.create())
                : connect(RedisServer.shared().uri(), prefix);
    }

    @AfterEach
    void closeStores() {
        stores.forEach(LeaderboardStore::close);
    }

    final LeaderboardStore emptyStore() {
        return kind == StoreKind.MEMORY
                ? closedLater(InMemoryStore.create())
                : connect(RedisServer.shared().uri(), "t" + Names.randomToken());
    }

    final LeaderboardStore connect(String uri, String keyPrefix) {
        return closedLater(RedisStore.builder()
                .keyPrefix(keyPrefix)
                .timeout(Duration.ofSeconds(60))
                .connect(uri));
    }

    private LeaderboardStore closedLater(LeaderboardStore opened) {
        stores.add(opened);
        return opened;
    }

    final LeaderboardBuilder board() {
        return Leaderboard.builder("players").closeAfter(GRACE).clock(clock).manualHousekeeping();
    }

    static TeamsBuilder clansOf(Leaderboard players) {
        return Teams.builder("clans", players).refreshEvery(DAY).manualHousekeeping();
    }

    /** Notes each settled period in {@link #paid}, as its id and its rows. */
    final TeamsBuilder paying(Leaderboard players) {
        return clansOf(players)
                .onClose("pay", settlement -> paid.add(settlement.period().id() + " " + rows(settlement.standings())));
    }

    /** Gives red 30 points and blue 25. */
    static void play(Leaderboard players, Teams clans) {
        clans.joinAll(List.of("ann", "bob"), "red");
        clans.join("cyd", "blue");
        players.submit("ann", 20);
        players.submit("bob", 10);
        players.submit("cyd", 25);
    }

    final void endTheDay() {
        clock.set(clock.instant().truncatedTo(ChronoUnit.DAYS).plus(DAY).plus(GRACE));
    }

    static List<String> refreshed(Teams teams) {
        teams.refresh();
        return rows(teams.ranking());
    }

    static List<String> rows(Ranking ranking) {
        return rows(ranking.stream());
    }

    static List<String> rows(Stream<RankEntry> entries) {
        return entries.map(entry -> entry.member() + "=" + entry.score()).toList();
    }
}
