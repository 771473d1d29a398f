package io.leaderboard.league;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.testkit.Backups;
import io.leaderboard.testkit.MovableClock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/** One seed: instances with old and new rules get random calls over several periods, and must agree with the model. */
final class ModelRun {
    private static final List<String> TIERS = List.of("bronze", "silver", "gold", "top / 1%");
    private static final int CALLS = 45;
    private static final int MEMBERS = 14;

    private final LeaderboardStore store;
    private final Random random;
    private final MovableClock clock = new MovableClock(Fixture.MONDAY);
    private final boolean hasSeasons;
    private final List<LeagueModel.Rules> history = new ArrayList<>();
    private final List<League> instances = new ArrayList<>();
    private final List<String> settled = new ArrayList<>();
    private final List<String> expected = new ArrayList<>();
    private final LeagueModel model;
    private Reset reset = Reset.weekly(ZoneOffset.UTC);
    private boolean isPlayed;
    private int time;

    ModelRun(LeaderboardStore store, long seed) {
        this.store = store;
        random = new Random(seed);
        hasSeasons = seed % 2 == 0;
        history.add(drawRules(2, 0));
        model = new LeagueModel(latest());
    }

    void run(int periods) {
        for (int period = 0; period < periods; period++) {
            Instant start = Fixture.MONDAY.plus(Fixture.WEEK.multipliedBy(period + 1L));
            Instant end = start.plus(Duration.ofDays(hasSeasons && random.nextBoolean() ? 5 : 7));
            if (hasSeasons) {
                reset = Reset.season("S" + period, start, end);
            }
            restart(latest());
            clock.set(start);
            LeagueModel.Rules rules = latest();
            model.begin(hasSeasons ? "S" + period : "2025-W" + (24 + period), rules);
            isPlayed = true;
            IntStream.range(0, CALLS).forEach(call -> step(rules));
            if (end.isBefore(start.plus(Fixture.WEEK))) {
                clock.set(end);
                expected.addAll(model.end());
                isPlayed = false;
                IntStream.range(0, CALLS / 5).forEach(call -> step(latest()));
            } else {
                expected.addAll(model.end());
            }
        }
        clock.advance(Fixture.WEEK);
        any().housekeeping().run();
        assertThat(settled).isNotEmpty().isEqualTo(expected);
        IntStream.range(0, MEMBERS).forEach(i -> check("m" + i));
    }

    private void step(LeagueModel.Rules rules) {
        clock.advance(Duration.ofSeconds(1));
        time++;
        String member = "m" + random.nextInt(MEMBERS);
        int call = random.nextInt(100);
        if (call < 62) {
            score(member, call < 54 ? LeagueModel.Kind.ADD : LeagueModel.Kind.SET);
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

    private void score(String member, LeagueModel.Kind kind) {
        long points = random.nextInt(5) - 1L;
        Submission submission = Submission.of(member, points).id("e" + time);
        SubmitResult result = kind == LeagueModel.Kind.SET
                ? any().set(submission)
                : random.nextBoolean()
                        ? any().submit(submission)
                        : any().async().submit(submission).toCompletableFuture().join();
        Rejection rejection =
                !isPlayed ? Rejection.OUTSIDE_PERIODS : model.suspended.contains(member) ? Rejection.SUSPENDED : null;
        assertThat(result.rejection()).isEqualTo(Optional.ofNullable(rejection));
        if (rejection == null) {
            model.add(member, new LeagueModel.Event("e" + time, kind, points, time));
        }
    }

    private void clearIf(boolean cleared, String member) {
        if (cleared && isPlayed) {
            model.add(member, new LeagueModel.Event("", LeagueModel.Kind.CLEAR, 0, time));
        }
    }

    private void revoke(String member) {
        List<LeagueModel.Event> events = model.eventsOf(member);
        int index = random.nextInt(events.size() + 1);
        if (index < events.size() && events.get(index).kind() != LeagueModel.Kind.CLEAR) {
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
        LeagueModel.Rules rules = drawRules(tiers, latest().version() + random.nextInt(2));
        if (!history.contains(rules)) {
            history.add(rules);
        }
        restart(rules);
    }

    /** The first instance that starts on the empty store may have any of the rules. */
    private void loseAndRestore() {
        any().housekeeping().run();
        byte[] backup = Backups.of(board());
        any().delete();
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
        assertThat(any().cohortOf(member).map(Fixture::standings))
                .as("cohort of %s at call %d", member, time)
                .isEqualTo(model.cohortOf(member));
    }

    private LeagueModel.Rules drawRules(int tiers, int version) {
        int size = 2 + random.nextInt(4);
        List<Integer> up = random.ints(tiers, 0, size + 1).boxed().toList();
        List<Integer> down =
                up.stream().map(own -> random.nextInt(size - own + 1)).toList();
        return new LeagueModel.Rules(TIERS.subList(0, tiers), size, up, down, 1L + random.nextInt(3), version);
    }

    private void restart(LeagueModel.Rules rules) {
        if (instances.size() == 3) {
            instances.remove(random.nextInt(3));
        }
        instances.add(rules.applyTo(League.builder("model"))
                .reset(reset)
                .shards(2)
                .retention(Duration.ofDays(1))
                .keepSubmissions(Duration.ofDays(30))
                .onClose("record", cohort -> settled.add(Fixture.standings(cohort)))
                .clock(clock)
                .manualHousekeeping()
                .build(store));
    }

    private Leaderboard board() {
        return Leaderboard.builder("league:model")
                .resets(reset)
                .shards(2)
                .keepSubmissions(Duration.ofDays(30))
                .clock(clock)
                .manualHousekeeping()
                .build(store);
    }

    private League any() {
        return instances.get(random.nextInt(instances.size()));
    }

    private LeagueModel.Rules latest() {
        return history.get(history.size() - 1);
    }
}
