package io.leaderboard.acceptance.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.league.Cohort;
import io.leaderboard.league.League;
import io.leaderboard.league.LeagueBuilder;
import io.leaderboard.testkit.Backups;
import io.leaderboard.testkit.MovableClock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One seed: instances with old and new rules get random calls over several periods, and must agree with the model. */
final class LeagueRun {
    private static final List<String> TIERS = List.of("bronze", "silver", "gold", "top / 1%");
    private static final int PERIODS = 4;
    private static final int CALLS = 30;
    private static final int MEMBERS = 10;
    private static final Instant MONDAY = Instant.parse("2025-06-02T00:00:00Z");
    private static final Duration WEEK = Duration.ofDays(7);

    private final Site site;
    private final Random random;
    private final MovableClock clock = new MovableClock(MONDAY);
    private final boolean hasSeasons;
    private final boolean hasMetadata;
    private final List<ModelLeague.Rules> history = new ArrayList<>();
    private final List<League> instances = new ArrayList<>();
    private final List<String> settled = new ArrayList<>();
    private final List<String> expected = new ArrayList<>();
    private final ModelLeague model;
    private LeaderboardStore store;
    private Reset reset = Reset.weekly(ZoneOffset.UTC);
    private boolean isPlayed;
    private int time;

    private LeagueRun(Site site, Dice dice) {
        this.site = site;
        random = dice.random();
        hasSeasons = dice.oneIn(2);
        hasMetadata = dice.oneIn(2);
        history.add(drawRules(2, 0));
        model = new ModelLeague(latest());
        store = site.emptyStore(clock);
    }

    /** Runs a seed. A failure names the seed and its rules. */
    static void of(long seed, Site site) {
        LeagueRun run = new LeagueRun(site, new Dice(seed));
        try {
            run.run();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(
                    "-Dleaderboard.seed=" + seed + " failed at call " + run.time + ": " + e + "\n" + run.history, e);
        } finally {
            run.store.close();
        }
    }

    private void run() {
        for (int period = 0; period < PERIODS; period++) {
            Instant start = MONDAY.plus(WEEK.multipliedBy(period + 1L));
            Instant end = start.plus(Duration.ofDays(hasSeasons && random.nextBoolean() ? 5 : 7));
            if (hasSeasons) {
                reset = Reset.season("S" + period, start, end);
            }
            restart(latest());
            clock.set(start);
            ModelLeague.Rules rules = latest();
            model.begin(hasSeasons ? "S" + period : "2025-W" + (24 + period), rules);
            isPlayed = true;
            IntStream.range(0, CALLS).forEach(call -> step(rules));
            if (end.isBefore(start.plus(WEEK))) {
                clock.set(end);
                expected.addAll(model.end());
                isPlayed = false;
                IntStream.range(0, CALLS / 5).forEach(call -> step(latest()));
            } else {
                expected.addAll(model.end());
            }
        }
        clock.advance(WEEK);
        any().housekeeping().run();
        assertThat(settled).isNotEmpty().isEqualTo(expected);
        IntStream.range(0, MEMBERS).forEach(i -> check("m" + i));
        site.checkAllIsDeclared();
    }

    private void step(ModelLeague.Rules rules) {
        clock.advance(Duration.ofSeconds(1));
        time++;
        String member = "m" + random.nextInt(MEMBERS);
        int call = random.nextInt(100);
        if (call < 62) {
            score(member, call < 54 ? ModelLeague.Kind.ADD : ModelLeague.Kind.SET);
        } else if (call < 66) {
            boolean wasRanked = model.isRanked(member);
            assertThat(any().remove(member)).isEqualTo(wasRanked);
            clearIf(wasRanked, member);
        } else if (call < 72) {
            revoke(member);
        } else if (call < 76) {
            suspendOrReinstate(member);
        } else if (call < 78) {
            assertThat(any().ban(member) && any().unban(member)).isTrue();
            clearIf(true, member);
        } else if (call < 85) {
            int tier = random.nextInt(rules.tiers().size());
            any().setTier(member, TIERS.get(tier));
            model.setTier(member, tier);
        } else if (call < 87) {
            any().housekeeping().run();
            assertThat(any().erase(List.of(member)).isComplete()).isTrue();
            model.erase(member);
        } else {
            operate(call);
        }
        if (random.nextInt(3) == 0) {
            check(member);
        }
    }

    private void operate(int call) {
        if (call < 91) {
            change();
        } else if (call < 96) {
            restart(history.get(random.nextInt(history.size())));
        } else if (call < 99) {
            any().housekeeping().run();
        } else {
            loseAndRestore();
        }
    }

    private void score(String member, ModelLeague.Kind kind) {
        long points = random.nextInt(5) - 1L;
        String metadata = hasMetadata && random.nextBoolean() ? "#" + time : "";
        Submission plain = Submission.of(member, points).id("e" + time);
        Submission submission = metadata.isEmpty() ? plain : plain.metadata(metadata);
        SubmitResult result = kind == ModelLeague.Kind.SET
                ? any().set(submission)
                : random.nextBoolean()
                        ? any().submit(submission)
                        : any().async().submit(submission).toCompletableFuture().join();
        Rejection rejection =
                !isPlayed ? Rejection.OUTSIDE_PERIODS : model.suspended.contains(member) ? Rejection.SUSPENDED : null;
        assertThat(result.rejection()).isEqualTo(Optional.ofNullable(rejection));
        if (rejection == null) {
            model.add(member, new ModelLeague.Event("e" + time, kind, points, metadata, time));
        }
    }

    private void clearIf(boolean cleared, String member) {
        if (cleared && isPlayed) {
            model.add(member, new ModelLeague.Event("", ModelLeague.Kind.CLEAR, 0, "", time));
        }
    }

    private void revoke(String member) {
        List<ModelLeague.Event> events = model.eventsOf(member);
        int index = random.nextInt(events.size() + 1);
        if (index < events.size() && events.get(index).kind() != ModelLeague.Kind.CLEAR) {
            assertThat(any().revoke(member, events.remove(index).id())).isTrue();
        }
    }

    private void suspendOrReinstate(String member) {
        if (model.suspended.size() < 2 && model.suspended.add(member)) {
            assertThat(any().suspend(member)).isTrue();
        } else {
            model.suspended.forEach(each -> assertThat(any().reinstate(each)).isTrue());
            model.suspended.clear();
        }
    }

    private void change() {
        int tiers = Math.min(TIERS.size(), latest().tiers().size() + random.nextInt(2));
        ModelLeague.Rules rules = drawRules(tiers, latest().version() + random.nextInt(2));
        if (!history.contains(rules)) {
            history.add(rules);
        }
        restart(rules);
    }

    /** The first instance that starts on the empty store may have any of the rules. */
    private void loseAndRestore() {
        any().housekeeping().run();
        byte[] backup = Backups.of(board());
        if (random.nextBoolean()) {
            any().delete();
        } else {
            store.close();
            store = site.emptyStore(clock);
        }
        instances.clear();
        clock.advance(Duration.ofSeconds(1));
        restart(history.get(random.nextInt(history.size())));
        Backups.restore(backup, board());
        any().housekeeping().forgetLostShards();
    }

    private void check(String member) {
        assertThat(any().tierOf(member))
                .as("tier of %s at call %d", member, time)
                .isEqualTo(TIERS.get(model.tierOf(member)));
        assertThat(any().cohortOf(member).map(LeagueRun::standings))
                .as("cohort of %s at call %d", member, time)
                .isEqualTo(model.cohortOf(member));
    }

    private ModelLeague.Rules drawRules(int tiers, int version) {
        int size = 2 + random.nextInt(4);
        List<Integer> up = random.ints(tiers, 0, size + 1).boxed().toList();
        List<Integer> down =
                up.stream().map(own -> random.nextInt(size - own + 1)).toList();
        return new ModelLeague.Rules(TIERS.subList(0, tiers), size, up, down, 1L + random.nextInt(3), version);
    }

    private void restart(ModelLeague.Rules rules) {
        if (instances.size() == 3) {
            instances.remove(random.nextInt(3));
        }
        LeagueBuilder league = rules.applyTo(League.builder("model"))
                .reset(reset)
                .shards(2)
                .retention(Duration.ofDays(1))
                .keepSubmissions(Duration.ofDays(30))
                .onClose("record", cohort -> settled.add(standings(cohort)))
                .clock(clock)
                .manualHousekeeping();
        instances.add((hasMetadata ? league.keepMetadata() : league).build(store));
    }

    private Leaderboard board() {
        LeaderboardBuilder board = Leaderboard.builder("league:model")
                .resets(reset)
                .shards(2)
                .keepSubmissions(Duration.ofDays(30))
                .clock(clock)
                .manualHousekeeping();
        return (hasMetadata ? board.keepMetadata() : board).build(store);
    }

    /** Returns a cohort's id, and its members with their scores, metadata and moves. */
    private static String standings(Cohort cohort) {
        return cohort.id()
                + cohort.ranking().stream()
                        .map(entry -> " " + entry.member() + "=" + entry.score()
                                + entry.metadata().orElse("")
                                + switch (cohort.moveOf(entry.member())) {
                                    case PROMOTED -> "^";
                                    case STAYS -> "";
                                    case DEMOTED -> "v";
                                })
                        .collect(Collectors.joining());
    }

    private League any() {
        return instances.get(random.nextInt(instances.size()));
    }

    private ModelLeague.Rules latest() {
        return history.get(history.size() - 1);
    }
}
