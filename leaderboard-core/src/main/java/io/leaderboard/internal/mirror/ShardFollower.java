package io.leaderboard.internal.mirror;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.internal.spi.ChangeFeed.Place;
import io.leaderboard.internal.spi.ChangeFeed.Step;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.ShardId;
import io.leaderboard.internal.value.MemberHash;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a mirror has come with one shard. After a whole scan without a gap, the mirror has every member of the shard. If it then
 * also has as many as the shard, it has no others. If it has more, it asks about each of its own until the numbers agree.
 */
final class ShardFollower {
    private static final int CHECKED_AT_ONCE = 400;

    /**
     * What to ask the shard.
     *
     * @param wanted the members that callers wait for
     * @param others those, and any that are being checked
     * @param checkedUpTo where the check of the mirror's own members goes on afterwards
     */
    record Question(
            Place from,
            List<byte[]> wanted,
            List<byte[]> others,
            @Nullable String scan,
            @Nullable String checkedUpTo) {
        boolean loads() {
            return scan != null || checkedUpTo != null;
        }
    }

    private enum Phase {
        SCANNING,
        CHECKING,
        /** Every member has been checked, but the feed has not been read to its end since. */
        CHECKED,
        FOLLOWING
    }

    final ShardId id;
    private final MirroredTable table;
    private final Runnable onReload;
    private Phase phase = Phase.SCANNING;
    private String cursor = Scan.START;
    private Place place = Place.NOWHERE;
    private long members;
    private long size;
    private boolean behind;
    private boolean exists;
    private @Nullable Step unapplied;
    private @Nullable Moment confirmed;

    /** @param members how many of the shard's members the table has already */
    ShardFollower(ShardId id, MirroredTable table, long members, @Nullable Moment confirmed, Runnable onReload) {
        this.confirmed = confirmed;
        this.id = id;
        this.table = table;
        this.members = members;
        this.onReload = onReload;
    }

    /** Returns whether it is scanning or checking, so that it may have members that are out of date. */
    boolean isLoading() {
        return phase != Phase.FOLLOWING;
    }

    boolean hasUnreadNotes() {
        return !place.isAtEnd();
    }

    /** Returns whether the shard's window has steps that have run out. */
    boolean isBehind() {
        return behind;
    }

    boolean exists() {
        return exists;
    }

    long size() {
        return size;
    }

    /** Returns when it last had exactly what the shard had, or null if it never had. */
    @Nullable
    Moment confirmed() {
        return confirmed;
    }

    /** @param loads whether to take a step of the scan or the check, if one is under way */
    Question question(List<byte[]> wanted, boolean loads) {
        if (!loads || phase != Phase.CHECKING) {
            return new Question(place, wanted, wanted, loads && phase == Phase.SCANNING ? cursor : null, null);
        }
        Scan own = table.index.scan(cursor, CHECKED_AT_ONCE * id.count());
        List<byte[]> others = new ArrayList<>(wanted);
        for (Position position : own.positions()) {
            byte[] member = table.source.format().codec().memberBytes(position);
            if (MemberHash.shardOf(member, id.count()) == id.index()) {
                others.add(member);
            }
        }
        return new Question(place, wanted, others, null, own.cursor());
    }

    /** The answer is null if the shard does not exist. */
    void take(Question asked, @Nullable Answer<Step> answer, Moment began) {
        Step step = answer == null
                ? new Step(Place.NOWHERE, false, 0, List.of(), asked.others, Scan.START)
                : answer.value();
        if (step.gap() && exists) {
            onReload.run();
        }
        applyLastStep();
        unapplied = step;
        place = step.place();
        size = step.size();
        exists = answer != null;
        behind = answer != null && answer.behind();
        if (step.gap() || asked.scan != null || (!exists && phase == Phase.SCANNING)) {
            cursor = step.scan();
            phase = cursor.equals(Scan.START) ? Phase.CHECKING : Phase.SCANNING;
        } else if (asked.checkedUpTo != null) {
            cursor = asked.checkedUpTo;
            phase = cursor.equals(Scan.START) ? Phase.CHECKED : Phase.CHECKING;
        }
        if (phase != Phase.SCANNING || asked.scan == null || !asked.wanted.isEmpty()) {
            applyLastStep();
        }
        if (phase != Phase.SCANNING && place.isAtEnd()) {
            compareSizes(began);
        }
    }

    /** A step of a scan that nobody waits for is applied while the store works on the next one. */
    void applyLastStep() {
        if (unapplied != null) {
            members += table.apply(unapplied.ranked(), unapplied.unranked());
            unapplied = null;
        }
    }

    private void compareSizes(Moment began) {
        if (members == size) {
            phase = Phase.FOLLOWING;
            confirmed = behind ? confirmed : began;
        } else if (members < size || phase == Phase.CHECKED) {
            onReload.run();
            phase = Phase.SCANNING;
            cursor = Scan.START;
        } else if (phase == Phase.FOLLOWING) {
            phase = Phase.CHECKING;
            cursor = Scan.START;
        }
    }
}
