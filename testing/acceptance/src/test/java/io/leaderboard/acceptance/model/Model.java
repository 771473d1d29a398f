package io.leaderboard.acceptance.model;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A board with all its features, as the manual describes it: maps, sorted when they are asked. */
final class Model {
    /** Names a period within the board. */
    record Place(String partition, ModelPeriod.PeriodKey key) {}

    private static final Optional<Duration> AT_ONCE = Optional.of(Duration.ZERO);

    final Settings settings;
    final Set<String> suspended = new HashSet<>();

    /** Teams are a handler of the board, but not of its partitions. */
    boolean hasTeams;

    private final Map<String, ModelPartition> partitions = new LinkedHashMap<>();
    private final Set<String> pendingErasures = new HashSet<>();
    private Instant now;
    private int shards;

    Model(Settings settings, int shards, Instant now) {
        this.settings = settings;
        this.shards = shards;
        this.now = now;
        settings.partitions().forEach(name -> partitions.put(name, new ModelPartition(this)));
    }

    Instant now() {
        return now;
    }

    int shards() {
        return shards;
    }

    ModelPartition partition(String name) {
        return partitions.get(name);
    }

    void advanceTo(Instant time) {
        now = time;
        periods().forEach(period -> period.roll(now));
    }

    boolean ban(String partition, String member) {
        (partition.isEmpty() ? partitions.values() : List.of(partition(partition)))
                .forEach(each -> each.open().forEach(period -> period.forget(member)));
        return partition(partition).banned.add(member);
    }

    boolean suspend(String member) {
        partitions.values().forEach(each -> each.open().forEach(period -> period.suspend(member)));
        return suspended.add(member);
    }

    boolean reinstate(String member) {
        for (ModelPartition each : partitions.values()) {
            each.periods.forEach((key, period) -> period.reinstate(member, !each.isClosed(key)));
        }
        reshard(shards);
        return suspended.remove(member);
    }

    /** Returns whether a period that is yet to be paid still has the member. */
    boolean erase(String member) {
        boolean remains = false;
        suspended.remove(member);
        for (ModelPartition each : partitions.values()) {
            each.banned.remove(member);
            each.forgetAttempts(member);
            boolean isHandled = settings.pays() || (hasTeams && each.equals(partition(Settings.NO_PARTITION)));
            for (ModelPeriod period : each.periods.values()) {
                // No handler can have begun a period that has only run out since the last housekeeping.
                if (each.isClosedByHand(period.key) && isHandled && isOwed(period)) {
                    remains |= period.of(member).isPresent();
                } else {
                    period.forget(member);
                }
            }
            each.journals.remove(member);
        }
        return remains;
    }

    void leavePending(String member) {
        pendingErasures.add(member);
    }

    /** Returns the standings that the handler is owed: of closed periods, and on request of those that have only ended. */
    Map<Place, List<Standing>> owed(boolean alsoEnded) {
        Map<Place, List<Standing>> owed = new HashMap<>();
        partitions.forEach((name, each) -> each.periods.forEach((key, period) -> {
            if (settings.pays()
                    && isOwed(period)
                    && (each.isClosed(key) || (alsoEnded && key.span().isOverFor(AT_ONCE, now)))) {
                owed.put(new Place(name, key), period.standings());
            }
        }));
        return owed;
    }

    /** @param dropped the partitions that the board has dropped. The manual says when it may do that, but not in which run */
    void keepHouse(Set<String> dropped) {
        for (ModelPartition each : partitions.values()) {
            for (ModelPeriod period : List.copyOf(each.periods.values())) {
                boolean isClosed = each.isClosed(period.key);
                // A period that was closed by hand before its first write is still owed if a restore fills it.
                period.isSettled = isClosed && (period.wasWritten || !period.isAskedFor);
                if (isClosed) {
                    pendingErasures.forEach(period::forget);
                }
                if (period.key.span().isOverFor(settings.retention(), now)
                        && (isClosed || settings.grace().isEmpty())
                        && (settings.tiers() == 0 || period.key.span().isOverFor(settings.grace(), now))) {
                    period.moveToArchive();
                    if (settings.tiers() == 0) {
                        each.periods.remove(period.key);
                    }
                }
            }
        }
        pendingErasures.clear();
        dropped.forEach(name -> partitions.put(name, partition(name).dropped()));
        Optional<Duration> untilLastTier = settings.tiers() == 1 ? AT_ONCE : Optional.of(Settings.IN_FIRST_TIER);
        periods()
                .filter(period -> settings.archivedBest() > 0 && period.isOnlyInArchive)
                .filter(period -> period.key.span().isOverFor(untilLastTier, now))
                .forEach(period -> period.keepOnlyBest(settings.archivedBest()));
    }

    /** Returns whether a partition has been idle for long enough, and has no open period that a handler or an archive is owed. */
    boolean mayDrop(String name) {
        ModelPartition partition = partition(name);
        return settings.idle()
                        .filter(idle -> !partition.lastWrite.plus(idle).isAfter(now))
                        .isPresent()
                && ((!settings.pays() && settings.tiers() == 0)
                        || partition
                                .open()
                                .noneMatch(period -> !period.key.span().equals(Timetable.Span.ENDLESS)
                                        && !period.standings().isEmpty()));
    }

    void reshard(int count) {
        shards = count;
        periods().forEach(period -> period.trim(count));
    }

    /** A copy takes what readers see, also from the archives, into the target's store. */
    void copyTo(int count) {
        reshard(1);
        reshard(count);
        periods().forEach(period -> period.isOnlyInArchive = false);
    }

    /** A backup holds no archives, and a board of another name has its own. */
    void loseArchives() {
        partitions.values().forEach(each -> each.periods.values().removeIf(period -> period.isOnlyInArchive));
    }

    /** Takes this model as a backup, and combines it with what was written since. The bans and suspensions of both hold. */
    void combine(Model later) {
        Consumer<Model> exclude = other -> Stream.of(this, later).forEach(model -> {
            other.partitions.forEach(
                    (name, each) -> List.copyOf(each.banned).forEach(member -> model.ban(name, member)));
            List.copyOf(other.suspended).forEach(model::suspend);
        });
        exclude.accept(later);
        exclude.accept(this);
        advanceTo(later.now);
        partitions.forEach((name, each) -> each.combine(later.partition(name)));
        reshard(later.shards);
    }

    private static boolean isOwed(ModelPeriod period) {
        return !period.isSettled
                && (period.isAskedFor || period.key.span().end().isAfter(Timetable.START));
    }

    private Stream<ModelPeriod> periods() {
        return partitions.values().stream().flatMap(each -> each.periods.values().stream());
    }
}
