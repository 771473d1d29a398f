package io.leaderboard;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.maintenance.copy.Copier;
import java.util.List;
import java.util.function.Consumer;

/**
 * Copies a board into one with another shard count, encoding or store, and verifies the copy. Immutable.
 *
 * <pre>{@code
 * BoardCopy copy = BoardCopy.from(steps).to(stepsOnTenShards).onProgress(System.out::println);
 * copy.run();
 * List<String> differences = copy.verify();
 * }</pre>
 *
 * <p>Stop the source's writers and its housekeeping first, because {@link #run} fails if the source changes meanwhile. Both
 * steps read a page at a time and are safe to run again.
 */
public final class BoardCopy {
    private final Leaderboard source;
    private final Leaderboard target;
    private final Consumer<Progress> progress;

    private BoardCopy(Leaderboard source, Leaderboard target, Consumer<Progress> progress) {
        this.source = source;
        this.target = target;
        this.progress = progress;
    }

    /** A copy that still lacks its target. */
    public interface From {
        /**
         * Names the target.
         *
         * @throws IllegalArgumentException if it is the source, has other columns or resets, or fewer decimals
         */
        BoardCopy to(Leaderboard target);
    }

    /** Names the source, which is only read. */
    public static From from(Leaderboard source) {
        return target -> {
            Copier.checkCompatible(
                    BoardHandle.behind(source).shardSet(),
                    BoardHandle.behind(target).shardSet());
            return new BoardCopy(source, target, ignored -> {});
        };
    }

    /** Returns a copy that reports after every thousand members, on the calling thread. */
    public BoardCopy onProgress(Consumer<Progress> progress) {
        return new BoardCopy(source, target, requireNonNull(progress, "progress"));
    }

    /**
     * Writes every member's score, tie time and attempts over the target's, for every period and partition, archived ones
     * included. Bans, suspensions, event ids and unfinished erasures go along. Closed periods are closed there too, and
     * handlers go on where they were. The target's housekeeping waits until a run has reached its end.
     *
     * <p>It does not remove the target's other members. A copy between two leagues' boards of scores takes the cohorts, tiers and
     * rules along. Both need the same tiers, except that one may have more at the top. If the target was built later with other rules,
     * those hold from the next period on, unless they have fewer tiers or a lower {@code rulesVersion}.
     *
     * <p>It fails before any write if a handler would skip a period that only the target has. It also fails if the source purges a
     * period before the copy reaches it. If a run into an empty target was interrupted and the source has changed since, the next run is
     * refused, and you must delete the target.
     *
     * @return the final counts
     * @throws LeaderboardException if the target's encoding cannot hold a member's score or time, which it names;
     *     or, before any write, if the target has closed a period that differs from the source's
     */
    public Progress run() {
        return BoardHandle.behind(target).fill(copier()::copy);
    }

    /**
     * Compares sizes, and every member's score and tie time, the last as finely as the target keeps it. It also looks for bans,
     * suspensions, attempts, event ids and closings that the target lacks.
     *
     * @return up to 100 differences in words; none if the copy is true
     */
    public List<String> verify() {
        return copier().verify();
    }

    private Copier copier() {
        return new Copier(
                BoardHandle.behind(source).shardSet(),
                BoardHandle.behind(target).shardSet(),
                progress);
    }
}
