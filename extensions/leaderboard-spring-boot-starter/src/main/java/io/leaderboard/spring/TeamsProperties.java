package io.leaderboard.spring;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.util.unit.DataSize;

/**
 * One set of teams.
 *
 * @param board The declared board on which the members score.
 * @param countBest How many members of a team count. Default: all.
 * @param maxMembers How many members a team takes. Default: 1000.
 * @param refreshEvery The pause between two looks at what has changed. Default: 200ms.
 * @param maxMemory The heap for remembering members' scores. Default: a sixteenth of the heap.
 * @param retention How long after its end a period's standings are purged. Default: they are kept.
 * @param manualHousekeeping Whether the application runs housekeeping itself.
 */
record TeamsProperties(
        @Nullable String board,
        @Nullable Integer countBest,
        @Nullable Integer maxMembers,
        @Nullable Duration refreshEvery,
        @Nullable DataSize maxMemory,
        @Nullable Duration retention,
        boolean manualHousekeeping) {}
