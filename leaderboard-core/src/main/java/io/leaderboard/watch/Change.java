package io.leaderboard.watch;

import com.fasterxml.jackson.annotation.JsonValue;
import io.leaderboard.RankEntry;
import io.leaderboard.internal.value.JsonShape;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What happened to one member of a watched top. A member can both move and change its score; if it did neither and
 * stayed, its tie time, its metadata or its details changed. Immutable.
 */
public final class Change {
    private final String member;
    private final @Nullable RankEntry before;
    private final int indexBefore;
    private final @Nullable RankEntry after;
    private final int index;

    Change(String member, @Nullable RankEntry before, int indexBefore, @Nullable RankEntry after, int index) {
        this.member = member;
        this.before = before;
        this.indexBefore = indexBefore;
        this.after = after;
        this.index = index;
    }

    /** Entries are equal whatever their details and metadata. */
    static boolean alike(RankEntry one, RankEntry other) {
        return one.equals(other)
                && one.details().equals(other.details())
                && one.metadata().equals(other.metadata());
    }

    /** Returns the member's id. */
    public String member() {
        return member;
    }

    /** Returns its entry on the earlier page, unless it entered. */
    public Optional<RankEntry> before() {
        return Optional.ofNullable(before);
    }

    /** Returns its entry on the new page, unless it left. */
    public Optional<RankEntry> after() {
        return Optional.ofNullable(after);
    }

    /** Returns its place on the new page, counted from 0, or -1 if it left. Unlike a rank, this is never shared. */
    public int index() {
        return index;
    }

    /** Returns whether it is new on the page. */
    public boolean entered() {
        return before == null;
    }

    /** Returns whether it is no longer on the page. */
    public boolean left() {
        return after == null;
    }

    /** Returns whether it stayed, with another rank or index. */
    public boolean moved() {
        return before != null && after != null && (index != indexBefore || before.rank() != after.rank());
    }

    /** Returns whether it stayed, with another score. */
    public boolean scoreChanged() {
        return before != null && after != null && !before.score().equals(after.score());
    }

    @Override
    public String toString() {
        return entered() ? "entered " + after : left() ? "left " + before : before + " to " + after;
    }

    @JsonValue
    private Object json() {
        return new JsonShape()
                .with("member", member())
                .with("before", before())
                .with("after", after())
                .with("index", index())
                .with("entered", entered())
                .with("left", left())
                .with("moved", moved())
                .with("scoreChanged", scoreChanged())
                .toMap();
    }
}
