package io.leaderboard.internal.maintenance.copy;

import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.BoardState;
import io.leaderboard.internal.model.AttemptLimit;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.model.Revision;
import io.leaderboard.internal.model.period.SeasonList;
import io.leaderboard.internal.value.Names;
import java.time.Instant;
import java.util.Map;

/**
 * What an export says of its board before any data.
 *
 * @param id tells this export from every other
 * @param began by the board's clock
 */
public record Header(
        String id, String board, Definition definition, Revision revision, SeasonList seasons, Instant began)
        implements Item {
    static Header of(Board board) {
        BoardState state = board.state();
        return new Header(
                Names.randomToken(),
                board.name(),
                state.definition(),
                state.revision().withoutWork(),
                state.seasons(),
                board.now());
    }

    /** Returns whether the board would still store a row as it did. More shards or an exact top change nothing in that. */
    boolean describes(Board now) {
        Definition other = now.definition();
        return definition.resets().toString().equals(other.resets().toString())
                && definition.metadata() == other.metadata()
                && (definition.logKept() == null) == (other.logKept() == null)
                && String.valueOf(definition.attempts()).equals(String.valueOf(other.attempts()))
                && seasons.equals(now.state().seasons());
    }

    /** Throws if the rows would mean something else on the target. */
    void checkCopyInto(Definition to) {
        Map<String, String> from = Definition.settings(definition.text());
        Map<String, String> into = Definition.settings(to.text());
        to.firstUnconvertible(from)
                .ifPresent(
                        name -> same(name + " is", from.getOrDefault(name, "none"), into.getOrDefault(name, "none")));
        if (to.decimals() < definition.decimals()) {
            throw new IllegalArgumentException(
                    "the source keeps " + definition.decimals() + " decimal(s), but the target only " + to.decimals());
        }
        same("resets are", definition.resets().toString(), to.resets().toString());
        same("number of totals is", definition.totals(), to.totals());
    }

    /** Also throws if the target would combine by other rules, or leave something out. */
    void checkRestoreInto(Definition to) {
        checkCopyInto(to);
        same("aggregation is", definition.aggregation(), to.aggregation());
        same("keepBest is", definition.cap() == 0 ? "all" : definition.cap(), to.cap() == 0 ? "all" : to.cap());
        same("keepMetadata is", definition.metadata(), definition.metadata() && to.metadata());
        if (definition.logKept() != null && to.logKept() == null) {
            same("keepSubmissions is", definition.logKept(), "none");
        }
        AttemptLimit limit = definition.attempts();
        if (limit != null) {
            Object counted = to.attempts() == null ? "none" : to.attempts().schedule();
            same("attempts are counted in", limit.schedule().toString(), counted.toString());
        }
    }

    private static void same(String setting, Object source, Object target) {
        if (!source.equals(target)) {
            throw new IllegalArgumentException(
                    "the source's " + setting + " " + source + ", but the target has " + target);
        }
    }
}
