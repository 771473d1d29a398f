package io.leaderboard.archive;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.value.Limits;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * An archive, with how much of each period it keeps and for how long. Immutable.
 *
 * @see io.leaderboard.LeaderboardBuilder#archive
 */
public final class Tier {
    private static final Duration CENTURY = Duration.ofDays(36_525);

    private final Archive archive;
    private final @Nullable Duration retention;
    private final OptionalInt best;

    private Tier(Archive archive, @Nullable Duration retention, OptionalInt best) {
        this.archive = archive;
        this.retention = retention;
        this.best = best;
    }

    /** Returns a tier that keeps whole periods for good. */
    public static Tier of(Archive archive) {
        return new Tier(requireNonNull(archive, "archive"), null, OptionalInt.empty());
    }

    /** Moves each period to the next tier this long after its end. On the last tier, <b>deletes</b> it then. */
    public Tier retention(Duration afterEnd) {
        return new Tier(archive, Limits.checkRange("a tier's retention", afterEnd, Duration.ZERO, CENTURY), best);
    }

    /** Returns how long after its end a period stays here; empty if for good. */
    public Optional<Duration> retention() {
        return Optional.ofNullable(retention);
    }

    /** Keeps only the best members of each period, which then reads like a board with this cap. */
    public Tier keepBest(int members) {
        Limits.checkRange("a tier's keepBest", members, 1, Integer.MAX_VALUE);
        return new Tier(archive, retention, OptionalInt.of(members));
    }

    /** Returns how many members of each period are kept; empty if all. */
    public OptionalInt keepBest() {
        return best;
    }

    /** Returns the archive. */
    public Archive archive() {
        return archive;
    }
}
