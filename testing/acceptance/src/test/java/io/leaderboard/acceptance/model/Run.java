package io.leaderboard.acceptance.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Aggregation;
import io.leaderboard.BoardChange;
import io.leaderboard.BoardCopy;
import io.leaderboard.Erasure;
import io.leaderboard.Leaderboard;
import io.leaderboard.RankStyle;
import io.leaderboard.acceptance.model.Model.Place;
import io.leaderboard.testkit.Backups;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One seed: a board with random settings, and random steps between its writes. */
final class Run {
    private static final int ROUNDS = 12;
    private static final int CROWD = 150;

    private final Site site;
    private final Deployment real;
    private final Settings settings;
    private final Dice dice;
    private final List<String> steps;
    private final List<String> members;
    private final Model model;
    private final Checks checks;
    private final Play play;
    private final Optional<TeamPlay> teams;

    private Run(Site site, Deployment real, Settings settings, Dice dice, Dice ofTeams, List<String> steps) {
        this.site = site;
        this.real = real;
        this.settings = settings;
        this.dice = dice;
        this.steps = steps;
        members = IntStream.range(0, settings.shape().exactTop() > 0 ? CROWD : 2 * Play.REGULARS)
                .mapToObj(i -> i == 0 ? "zoë 0:/" : "m" + i)
                .toList();
        model = new Model(settings, settings.shape().shards(), Timetable.START);
        checks = new Checks(real, model, members, dice);
        play = new Play(checks, steps::add, true);
        model.hasTeams = settings.allowsTeams() && ofTeams.oneIn(4);
        teams = model.hasTeams ? Optional.of(new TeamPlay(checks, ofTeams, steps::add)) : Optional.empty();
    }

    /** Runs a seed. A failure names the seed, its settings and its steps. */
    static void of(long seed, Site site) {
        Dice dice = new Dice(seed);
        Settings settings = Settings.draw(dice);
        List<String> steps = new ArrayList<>();
        try (Deployment real = new Deployment(site, settings, dice)) {
            steps.add(real.caching.toString());
            new Run(site, real, settings, dice, new Dice(~seed), steps).run();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(
                    "-Dleaderboard.seed=" + seed + " failed: " + e + "\n" + settings + "\n  "
                            + String.join("\n  ", steps),
                    e);
        }
    }

    private void run() {
        if (settings.shape().exactTop() > 0) {
            play.crowd();
        }
        for (int round = 0; round < ROUNDS; round++) {
            play.submit();
            teams.ifPresent(TeamPlay::moveSome);
            play.submit();
            // The cache then has a snapshot that the step may outdate.
            Place place = anyPlace();
            read(place, true, false);
            step(place);
            if (settings.logs() && dice.oneIn(2)) {
                revoke(place.partition());
            }
            read(place, !dice.oneIn(3), round % 3 == 2);
            teams.ifPresent(TeamPlay::checkAtTimes);
        }
        advance(Duration.ofDays(40));
        keepHouse();
        teams.ifPresent(TeamPlay::check);
        if (settings.idle().isPresent()) {
            // Closing a period counts as a write, so the second run is the first that must find every partition idle.
            for (int run = 0; run < 2; run++) {
                advance(Duration.ofDays(40));
                keepHouse();
            }
            assertThat(real.board().partitions()).as("the idle partitions").isEmpty();
        }
        site.checkAllIsDeclared();
    }

    private void step(Place place) {
        String partition = place.partition();
        switch (dice.between(0, 21)) {
            case 0, 1, 2, 3 -> advance(Duration.ofHours(dice.oneIn(5) ? 50 : dice.between(1, 20)));
            case 4 -> keepHouse();
            case 5 -> {
                advance(Duration.ofHours(dice.between(1, 50)));
                keepHouse();
            }
            case 6 -> play.correct();
            case 7 -> {
                String member = play.anyMember();
                change(
                        "remove " + member,
                        partition,
                        board -> board.remove(member),
                        model.partition(partition).remove(member));
            }
            case 8, 9 -> toggleBan(model, dice.oneIn(2) ? partition : Settings.NO_PARTITION, play.anyMember());
            case 10, 11, 12 -> toggleSuspension(model, play.anyMember());
            case 13 -> erase(play.anyMember());
            case 14 -> close(place);
            case 15 -> split();
            case 16 -> copy();
            case 17 -> restoreUnderNewName();
            case 18, 19 -> restoreAfterLoss();
            default -> play.replace(partition);
        }
    }

    private void read(Place place, boolean throughCache, boolean inEveryWay) {
        steps.add("read " + place + (throughCache ? " through the cache" : ""));
        checks.reads(place, throughCache, inEveryWay);
    }

    private void advance(Duration by) {
        play.advance(by);
        steps.add("move the clock to " + model.now());
    }

    private void keepHouse() {
        steps.add("housekeeping");
        real.allowCacheToLag();
        Set<String> dropped = real.board().partitions().collect(Collectors.toCollection(HashSet::new));
        teams.ifPresent(TeamPlay::keepHouse);
        real.board().housekeeping().run();
        real.board().partitions().forEach(dropped::remove);
        assertThat(dropped).as("the partitions that were dropped").allMatch(model::mayDrop);
        checks.payments(model.owed(false));
        model.keepHouse(dropped);
        checks.everything();
    }

    /** Half of the calls lift a ban, if there is one, so that members are left to write. */
    private void toggleBan(Model of, String partition, String drawn) {
        Set<String> banned = of.partition(partition).banned;
        String member = banned.isEmpty() || dice.oneIn(2) ? drawn : Collections.min(banned);
        if (banned.remove(member)) {
            change("unban " + member, partition, board -> board.unban(member), true);
        } else {
            change("ban " + member, partition, board -> board.ban(member), of.ban(partition, member));
        }
    }

    private void toggleSuspension(Model of, String drawn) {
        String member = of.suspended.isEmpty() || dice.oneIn(3) ? drawn : Collections.min(of.suspended);
        if (of.suspended.contains(member)) {
            change(
                    "reinstate " + member,
                    Settings.NO_PARTITION,
                    board -> board.reinstate(member),
                    of.reinstate(member));
        } else {
            change("suspend " + member, Settings.NO_PARTITION, board -> board.suspend(member), of.suspend(member));
        }
    }

    private void revoke(String partition) {
        ModelPartition own = model.partition(partition);
        List<Map.Entry<String, String>> candidates = own.journals.entrySet().stream()
                .flatMap(journal -> journal.getValue().revocable().stream().map(id -> Map.entry(journal.getKey(), id)))
                .toList();
        if (!candidates.isEmpty()) {
            Map.Entry<String, String> chosen = dice.anyOf(candidates);
            own.revoke(chosen.getKey(), chosen.getValue());
            change("revoke " + chosen, partition, board -> board.revoke(chosen.getKey(), chosen.getValue()), true);
            checks.everything();
        }
    }

    private void erase(String member) {
        Erasure erasure = boardFor("erase " + member, Settings.NO_PARTITION).erase(List.of(member));
        boolean remains = model.erase(member);
        teams.ifPresent(own -> own.erased(member, erasure.isComplete()));
        if (erasure.isComplete()) {
            assertThat(remains).as("an unpaid period has the member").isFalse();
        } else {
            assertThat(settings.pays() || model.hasTeams)
                    .as("a handler explains %s", erasure.pending())
                    .isTrue();
            model.leavePending(member);
        }
        checks.everything();
    }

    private void close(Place place) {
        ModelPartition partition = model.partition(place.partition());
        ModelPeriod.PeriodKey key = place.key();
        // Closing a long period ends most writes, so that is rare.
        boolean isLong = key.span().end().isAfter(model.now().plus(Duration.ofDays(1)));
        if (!key.view().rolls()
                && !partition.isClosed(key)
                && !key.span().start().isAfter(model.now())
                && (!isLong || dice.oneIn(2))) {
            boolean throughCache = dice.oneIn(2);
            steps.add("close " + place + (throughCache ? " through the cache" : ""));
            real.period(place, throughCache).close();
            partition.close(key);
        }
    }

    private void split() {
        int shards = model.shards() * dice.between(2, 3);
        if (settings.shape().rankStyle() != RankStyle.DENSE && shards <= 9) {
            steps.add("split into " + shards);
            BoardChange.of(real.board()).shards(shards).run();
            model.reshard(shards);
            checks.everything();
        }
    }

    private void copy() {
        int shards = anyShards();
        steps.add("copy into " + shards + " shard(s)");
        Leaderboard target = real.build("copy-" + steps.size(), shards);
        BoardCopy copy = BoardCopy.from(real.board()).to(target);
        copy.run();
        assertThat(copy.verify()).as("differences").isEmpty();
        use(target);
        model.copyTo(shards);
        checks.everything();
    }

    private void restoreUnderNewName() {
        int shards = anyShards();
        steps.add("restore into an empty board with " + shards + " shard(s)");
        byte[] backup = Backups.of(real.board());
        use(real.build("restored-" + steps.size(), shards));
        model.loseArchives();
        model.reshard(shards);
        restore(backup);
    }

    private void restoreAfterLoss() {
        steps.add("back up");
        byte[] backup = Backups.of(real.board());
        String name = real.board().name();
        int way = dice.between(0, 2);
        int other = anyShards();
        boolean survives = way == 0 && site.flush();
        if (survives) {
            steps.add("empty the server");
        } else {
            // With teams, a board refuses to be deleted while a period has ended and is not final.
            if (way == 1 && teams.isEmpty()) {
                steps.add("delete");
                real.board().delete();
                checks.payments(model.owed(true));
            } else {
                steps.add("lose the store and its handles");
                real.replaceStore();
            }
            steps.add("build again with " + other + " shard(s)");
            use(real.build(name, other));
        }
        model.combine(writeAfterLoss(survives ? model.shards() : other, survives));
        teams.ifPresent(own -> own.playAfterLoss(survives));
        restore(backup);
    }

    /** Returns the model of what the board has got since the loss. */
    private Model writeAfterLoss(int shards, boolean survives) {
        // Whether a capped board trims a score before the backup's is added to it is not promised.
        boolean needsNewcomers = settings.shape().keepBest() > 0 && !settings.aggregates(Aggregation.BEST);
        List<String> writers = members.stream()
                .filter(member -> !needsNewcomers
                        || settings.partitions().stream()
                                .flatMap(name -> model.partition(name).periods.values().stream())
                                .allMatch(period -> period.of(member).isEmpty()))
                // A handle that has outlived the loss may remember these or not.
                .filter(member -> !(survives || needsNewcomers)
                        || !(model.suspended.contains(member)
                                || model.partition(Settings.NO_PARTITION).isBanned(member)))
                .toList();
        Model since = new Model(settings, shards, model.now());
        Play later = new Play(new Checks(real, since, writers, dice), steps::add, false);
        later.advance(dice.oneIn(2) ? settings.tick() : Duration.ofHours(dice.between(1, 20)));
        steps.add("move the clock to " + since.now());
        for (int i = writers.isEmpty() ? 0 : dice.between(0, 4); i > 0; i--) {
            later.submit();
            if (dice.oneIn(6)) {
                toggleBan(since, later.anyPartition(), later.anyMember());
            } else if (dice.oneIn(6)) {
                toggleSuspension(since, later.anyMember());
            }
        }
        return since;
    }

    private void restore(byte[] backup) {
        steps.add("restore");
        real.allowCacheToLag();
        Backups.restore(backup, real.board());
        if (dice.oneIn(3)) {
            steps.add("restore again");
            Backups.restore(backup, real.board());
        }
        real.board().housekeeping().forgetLostShards();
        teams.ifPresent(TeamPlay::acceptLoss);
        checks.everything();
    }

    private void use(Leaderboard board) {
        real.use(board);
        teams.ifPresent(TeamPlay::followNewBoard);
    }

    private void change(String step, String partition, Predicate<Leaderboard> call, boolean expected) {
        assertThat(call.test(boardFor(step, partition))).as(step).isEqualTo(expected);
    }

    /** Returns the board or its cache, which must show such a change at once. */
    private Leaderboard boardFor(String step, String partition) {
        boolean throughCache = !dice.oneIn(3);
        steps.add(step + " in '" + partition + (throughCache ? "' through the cache" : "'"));
        if (!throughCache) {
            real.allowCacheToLag();
        }
        return real.board(partition, throughCache);
    }

    private Place anyPlace() {
        Timetable view = dice.anyOf(settings.views());
        Instant time = model.now().minus(Duration.ofHours(dice.oneIn(3) ? dice.between(1, 70) : 0));
        Timetable.Span span =
                view.spanAt(time).or(() -> view.spanAt(Timetable.START)).orElseThrow();
        return new Place(play.anyPartition(), new ModelPeriod.PeriodKey(view, span));
    }

    private int anyShards() {
        return settings.shape().rankStyle() == RankStyle.DENSE ? 1 : dice.between(1, 4);
    }
}
