package io.leaderboard;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.change.ChangeRequest;
import io.leaderboard.internal.change.Changing;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.facade.Resets;
import io.leaderboard.internal.model.AttemptLimit;
import io.leaderboard.internal.model.period.Schedule;
import io.leaderboard.internal.value.Limits;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Changes a board's stored settings while it is in use. The board keeps its name, its history and its settlement keys. Not thread-safe.
 *
 * <pre>{@code
 * BoardChange.of(steps).shards(8).onProgress(System.out::println).run();
 * }</pre>
 *
 * <p>Other handles, in any process, follow the change by themselves. A handle can still be built with the earlier settings.
 */
public final class BoardChange {
    private final Leaderboard board;
    private final List<Schedule> resets = new ArrayList<>();
    private final List<Schedule> totals = new ArrayList<>();
    private final Map<String, Instant> seasonEnds = new HashMap<>();
    private @Nullable Integer shards;
    private @Nullable Integer exactTop;
    private boolean metadata;
    private @Nullable AttemptLimit attempts;
    private @Nullable Duration logKept;
    private Consumer<Progress> progress = ignored -> {};

    private BoardChange(Leaderboard board) {
        this.board = board;
    }

    /**
     * Starts a change of a board with all its partitions.
     *
     * @throws IllegalArgumentException for a partition, which has no settings of its own
     */
    public static BoardChange of(Leaderboard board) {
        if (board.partitionName().isPresent()) {
            throw new IllegalArgumentException("a change is for a whole board, but this is " + board);
        }
        return new BoardChange(board);
    }

    /**
     * Splits the shards into a multiple of their present number. The store needs room for a second copy of the board meanwhile.
     *
     * <p>The metrics of the new shards appear when you bind them again, usually at the next start.
     */
    public BoardChange shards(int shards) {
        this.shards = Limits.checkRange("shards", shards, 1, Limits.MAX_SHARDS);
        return this;
    }

    /** Switches an {@link LeaderboardBuilder#exactTop exact top} on, or gives it another size. */
    public BoardChange exactTop(int members) {
        exactTop = Limits.checkRange("exactTop", members, 1, Integer.MAX_VALUE);
        return this;
    }

    /** Switches the exact top off, which puts every member in order. That takes about twice the memory. */
    public BoardChange noExactTop() {
        exactTop = 0;
        return this;
    }

    /** Switches {@link LeaderboardBuilder#keepMetadata() metadata} on. Every tier of the board must be able to keep it. */
    public BoardChange keepMetadata() {
        metadata = true;
        return this;
    }

    /** Switches the {@link LeaderboardBuilder#keepSubmissions log of submissions} on, or changes how long it keeps them. It starts empty. */
    public BoardChange keepSubmissions(Duration time) {
        logKept = Limits.checkLogKept(time);
        return this;
    }

    /** Sets or replaces the {@link LeaderboardBuilder#maxAttempts limit of attempts}. The counts stay if the reset does. */
    public BoardChange maxAttempts(int attempts, Reset reset) {
        Limits.checkRange("maxAttempts", attempts, 1, Integer.MAX_VALUE);
        this.attempts = new AttemptLimit(attempts, Resets.scheduleOf(reset));
        return this;
    }

    /**
     * Adds a view after the present ones. It starts empty.
     *
     * <p>It cannot be of the same kind as a total, such as a weekly view beside a weekly total.
     */
    public BoardChange addReset(Reset reset) {
        resets.add(Resets.scheduleOf(reset));
        return this;
    }

    /**
     * Adds a {@link LeaderboardBuilder#totals total} after the present ones. It starts with the first view's next period.
     *
     * <p>That is the next period that has no score and is at least a minute away.
     */
    public BoardChange addTotal(Reset total) {
        totals.add(Resets.scheduleOf(total));
        return this;
    }

    /**
     * Moves the end of a season that is not closed. Scores that it has already counted stay.
     *
     * <p>The season must not overlap another. An idle handle can take 30 seconds to learn of a later end. Until then, its
     * {@code currentPeriod()} and {@code isClosed()} go by the old end, but its writes go by the new one.
     */
    public BoardChange seasonEnd(String id, Instant end) {
        seasonEnds.put(Limits.checkText("a season's id", id), Limits.checkYears("end", end));
        return this;
    }

    /** Sets who hears, on the calling thread, how many members have been copied or put in order. */
    public BoardChange onProgress(Consumer<Progress> progress) {
        this.progress = requireNonNull(progress, "progress");
        return this;
    }

    /**
     * Makes the change, and returns when every shard has it. Safe to repeat. If it fails or its process dies, the change is made as a whole
     * or not at all: this call or the next {@link Housekeeping} sees to that.
     *
     * @return the final counts
     * @throws IllegalArgumentException if the settings cannot be right together; nothing is changed then
     * @throws LeaderboardException if another change is running
     */
    public Progress run() {
        ChangeRequest request = new ChangeRequest(
                shards,
                exactTop,
                metadata,
                attempts,
                logKept,
                List.copyOf(resets),
                List.copyOf(totals),
                Map.copyOf(seasonEnds));
        if (!request.changesOnlyShards()) {
            BoardHandle.behind(board).board().checkChangeable();
        }
        return new Changing(BoardHandle.behind(board).board()).run(request, progress);
    }
}
