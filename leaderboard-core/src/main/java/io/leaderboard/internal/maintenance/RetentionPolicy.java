package io.leaderboard.internal.maintenance;

import io.leaderboard.internal.model.Tiers;
import io.leaderboard.internal.model.period.AllTime;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.model.period.View;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Predicate;

/** Decides which of a shard set's periods are archived or leave the store, and whether a partition is dropped. */
record RetentionPolicy(MaintenancePlan plan) {
    /** Returns the periods to delete. On a board with archives there are none: see {@link #freeable}. */
    List<Period> purgeable() {
        return periodsThat(period -> !plan.archived() && isPastRetention(period));
    }

    /** Returns the periods that this handle should copy into its first tier. */
    List<Period> unarchived() {
        return periodsThat(
                period -> canArchive(period) && plan.archiveState(period).isEmpty());
    }

    /** Returns the closed periods that some handle has yet to copy, even if this one has no tiers. */
    List<Period> awaitingCopy() {
        return periodsThat(period -> needsArchive(period)
                && plan.inventory().isClosed(period)
                && plan.archiveState(period).isEmpty());
    }

    /** Returns the periods that leave the store once this handle has verified their copies. */
    List<Period> freeable() {
        boolean leaving = idleSince().isPresent()
                && plan.periods().stream().filter(this::needsArchive).allMatch(this::canArchive);
        return periodsThat(period -> canArchive(period)
                && (leaving || isPastRetention(period))
                && !isKept(period)
                && !plan.records().isPartlyFreed(period.tableName()));
    }

    /** Returns the time since which the partition must have been idle, or nothing if it cannot be dropped now. */
    OptionalLong droppableSince() {
        // Periods that need an archive must be freed first, because freeing verifies their copies again.
        return plan.periods().stream().anyMatch(this::needsArchive) ? OptionalLong.empty() : idleSince();
    }

    /** Returns the periods whose counts of attempts can go, oldest first. */
    List<Period> spentAttempts() {
        return plan.inventory().attempts().stream().filter(this::isSpent).toList();
    }

    private List<Period> periodsThat(Predicate<Period> test) {
        return plan.periods().stream().filter(test).toList();
    }

    private boolean isHeld() {
        return new LossHold(plan.shardSet()).isInForce();
    }

    private boolean isSpent(Period attempts) {
        return !isHeld() && attempts.isOverFor(plan.maintenance().graceOfAttempts(), plan.now());
    }

    private OptionalLong idleSince() {
        Duration idle = plan.maintenance().idle();
        if (idle == null || plan.shardSet().isRoot() || isHeld()) {
            return OptionalLong.empty();
        }
        long since = plan.now().minus(idle).toEpochMilli() + 1;
        return plan.inventory().writtenMillis() < since
                        && !plan.isBeingCopiedInto()
                        && plan.tablesBeingBuilt().isEmpty()
                        && plan.shardSet().board().views().stream().noneMatch(this::closedEarly)
                        && !mayOweUnknownTables()
                        && plan.inventory().attempts().stream()
                                .allMatch(period -> !period.span().ends() || isSpent(period))
                        && plan.periods().stream().allMatch(period -> !willClose(period) || isSettled(period))
                        && plan.periods().stream().noneMatch(this::isKept)
                ? OptionalLong.of(since)
                : OptionalLong.empty();
    }

    /** A table that is no known period, such as one of a new season, may still need a handler or an archive. */
    private boolean mayOweUnknownTables() {
        return (!plan.handlers().isEmpty() || plan.archived())
                && plan.periods().size() + plan.inventory().attempts().size()
                        != plan.inventory().tables().size();
    }

    private boolean isPastRetention(Period period) {
        return period.isOverFor(plan.maintenance().retention(), plan.now())
                && (plan.maintenance().grace() == null || plan.inventory().isClosed(period))
                && isSettled(period);
    }

    /**
     * A period that was closed early still waits for the grace, because a partition that is dropped and made again
     * forgets its floor.
     */
    private boolean canArchive(Period period) {
        return !plan.maintenance().tiers().isEmpty()
                && Tiers.canArchive(period.view().schedule())
                && period.isOverFor(plan.maintenance().grace(), plan.now())
                && plan.inventory().isClosed(period)
                && plan.inventory().isOrdered(period);
    }

    private boolean needsArchive(Period period) {
        return plan.archived() && Tiers.canArchive(period.view().schedule());
    }

    private boolean isKept(Period period) {
        return plan.archiveState(period)
                .filter(archiveState -> archiveState.untilMillis() > plan.now().toEpochMilli())
                .isPresent();
    }

    /** Returns whether a period was closed before its time. Until then, only the partition's floor keeps it closed. */
    private boolean closedEarly(View view) {
        long floor = plan.records().floor(view.name());
        return floor > Table.ALL_TIME_ORDER + 1
                && !(view.schedule() instanceof AllTime)
                && !view.at(Instant.ofEpochMilli(floor))
                        .isOverFor(Objects.requireNonNullElse(plan.maintenance().grace(), Duration.ZERO), plan.now());
    }

    private boolean willClose(Period period) {
        return period.span().ends()
                ? !period.view().rolls()
                : period.order() < plan.records().floor(period.view().name());
    }

    /** A handler without a progress record was added after the last closing, so it settles only later periods. */
    boolean isSettled(Period period) {

        return plan.isFromArchive(period)
                || plan.handlers().stream()
                        .filter(handler -> !plan.inventory().isClosed(period) || plan.isOwed(period, handler))
                        .allMatch(handler -> period.order()
                                < plan.records().settledBelow(period.view().name(), handler));
    }
}
