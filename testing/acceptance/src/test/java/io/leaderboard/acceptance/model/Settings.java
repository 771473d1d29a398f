package io.leaderboard.acceptance.model;

import io.leaderboard.Aggregation;
import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankStyle;
import io.leaderboard.Reset;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.Settlement;
import io.leaderboard.SortOrder;
import io.leaderboard.archive.Tier;
import io.leaderboard.testkit.BoardShape;
import io.leaderboard.testkit.archive.MemoryArchive;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The settings of one run's board.
 *
 * @param shape its shards are those of the first board
 * @param large whether the scores are so large that {@code PACKED} rounds their times
 * @param idle after how long a partition is dropped
 * @param archivedBest how many members the last tier keeps, or 0 for all
 * @param forgetsIds whether an event id is kept only for {@link #BRIEFLY}, and not for the whole run
 */
record Settings(
        BoardShape shape,
        List<Timetable> resets,
        List<Timetable> totals,
        boolean metadata,
        Optional<Attempts> attempts,
        boolean decays,
        Optional<Duration> closeAfter,
        Optional<Duration> retention,
        boolean pays,
        int tiers,
        List<String> partitions,
        boolean large,
        boolean logs,
        Optional<Duration> idle,
        int archivedBest,
        Duration futureTolerance,
        boolean forgetsIds) {
    /** No two times of a run are a whole number of these apart, so different sums never tie. */
    static final Duration HALF_LIFE = Duration.ofSeconds(133_867);

    static final Duration IN_FIRST_TIER = Duration.ofDays(3);
    static final Duration BRIEFLY = Duration.ofMillis(1);
    static final String NO_PARTITION = "";
    private static final Duration MINUTE = Duration.ofMinutes(1);

    record Attempts(int limit, Timetable reset) {}

    /** Draws until {@code build} accepts. The rare features are chosen once, since they are refused most often. */
    static Settings draw(Dice dice) {
        boolean decays = dice.oneIn(10);
        boolean hasTotals = !decays && dice.oneIn(4);
        boolean hasExactTop = dice.oneIn(6);
        while (true) {
            Settings settings = draw(dice, decays, hasTotals, hasExactTop);
            try (LeaderboardStore store = InMemoryStore.create()) {
                settings.builder("trial", settings.shape.shards(), settings.newTiers(), settlement -> {})
                        .build(store);
                return settings;
            } catch (IllegalArgumentException refused) {
                // The next draw may be accepted.
            }
        }
    }

    private static Settings draw(Dice dice, boolean decays, boolean hasTotals, boolean hasExactTop) {
        BoardShape shape = new BoardShape(
                dice.anyOf(ScoreEncoding.values()),
                dice.anyOf(Aggregation.values()),
                Stream.generate(() -> dice.anyOf(SortOrder.values()))
                        .limit(dice.oneIn(3) ? dice.between(2, 5) : 1)
                        .toList(),
                dice.anyOf(RankStyle.values()),
                dice.anyOf(List.of(0, 0, 2, 6)),
                dice.between(1, 3),
                dice.oneIn(5) ? dice.between(2, 5) : 0,
                hasExactTop ? dice.between(1, 4) : 0);
        boolean large = shape.keepBest() == 0 && dice.oneIn(4);
        return new Settings(
                shape,
                decays ? List.of(Timetable.ALL) : timetables(dice, 3),
                hasTotals ? timetables(dice, 2) : List.of(),
                dice.oneIn(2),
                dice.onceIn(3, () -> new Attempts(dice.between(1, 4), dice.anyOf(Timetable.values()))),
                decays,
                dice.onceIn(2, () -> Duration.ofHours(dice.anyOf(List.of(0, 5, 30)))),
                dice.onceIn(2, () -> Duration.ofHours(dice.anyOf(List.of(8, 40)))),
                dice.oneIn(2),
                dice.oneIn(3) ? dice.between(1, 2) : 0,
                List.of(NO_PARTITION, "room", "hall/é 1").subList(0, dice.between(1, 3)),
                large,
                dice.oneIn(2),
                dice.onceIn(3, () -> Duration.ofHours(dice.anyOf(List.of(1, 30)))),
                !large && dice.oneIn(3) ? dice.between(1, 4) : 0,
                Duration.ofHours(dice.oneIn(4) ? 2 : 24),
                dice.oneIn(4));
    }

    private static List<Timetable> timetables(Dice dice, int most) {
        return Stream.generate(() -> dice.anyOf(Timetable.values()))
                .distinct()
                .limit(dice.between(1, most))
                .toList();
    }

    /** The last tier keeps its periods for good. */
    List<Tier> newTiers() {
        Tier last = Tier.of(new MemoryArchive());
        return List.of(
                        Tier.of(new MemoryArchive()).retention(IN_FIRST_TIER),
                        archivedBest == 0 ? last : last.keepBest(archivedBest))
                .subList(2 - tiers, 2);
    }

    LeaderboardBuilder builder(String name, int shards, List<Tier> archives, Settlement.Handler handler) {
        LeaderboardBuilder builder = shape.applyTo(Leaderboard.builder(name))
                .shards(shards)
                .resets(toResets(resets))
                .eventIdRetention(forgetsIds ? BRIEFLY : Duration.ofDays(300))
                .futureTolerance(futureTolerance)
                .manualHousekeeping();
        idle.ifPresent(builder::dropIdlePartitionsAfter);
        attempts.ifPresent(own -> builder.maxAttempts(own.limit, own.reset.reset()));
        closeAfter.ifPresent(builder::closeAfter);
        retention.ifPresent(builder::retention);
        if (!totals.isEmpty()) {
            builder.totals(toResets(totals));
        }
        if (metadata) {
            builder.keepMetadata();
        }
        if (logs) {
            builder.keepSubmissions(Duration.ofDays(300));
        }
        if (decays) {
            builder.halfLife(HALF_LIFE);
        }
        if (pays) {
            builder.onClose("pay", handler);
        }
        return archives.isEmpty() ? builder : builder.archive(archives.toArray(Tier[]::new));
    }

    List<Timetable> views() {
        return Stream.concat(resets.stream(), totals.stream()).toList();
    }

    /** Returns how long after its end a period closes. */
    Optional<Duration> grace() {
        return closeAfter.or(
                () -> pays || tiers > 0 ? Optional.of(MINUTE) : retention.filter(any -> !totals.isEmpty()));
    }

    Optional<Duration> graceOfAttempts() {
        return grace().or(() -> Optional.of(MINUTE));
    }

    boolean allowsTeams() {
        return !decays
                && shape.keepBest() == 0
                && shape.order().get(0) == SortOrder.HIGHEST_FIRST
                && (grace().isPresent() || views().stream().allMatch(view -> view == Timetable.ALL || view.rolls()));
    }

    boolean isPacked() {
        return shape.encoding() == ScoreEncoding.PACKED;
    }

    boolean roundsTimes() {
        return large && isPacked();
    }

    /** Returns the least difference between two times of a run, which the encoding never rounds away. */
    Duration tick() {
        return roundsTimes() ? MINUTE : isPacked() ? Duration.ofMillis(1) : Duration.ofNanos(1_000);
    }

    boolean aggregates(Aggregation aggregation) {
        return shape.aggregation() == aggregation;
    }

    private static Reset[] toResets(List<Timetable> timetables) {
        return timetables.stream().map(Timetable::reset).toArray(Reset[]::new);
    }
}
