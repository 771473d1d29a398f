package io.leaderboard.watch;

import com.fasterxml.jackson.annotation.JsonValue;
import io.leaderboard.RankEntry;
import io.leaderboard.internal.value.JsonShape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What turns the last page that a subscriber was given into the latest. Immutable. */
public final class TopDifference {
    private final long since;
    private final int sizeBefore;
    private final TopPage page;
    private final List<Change> changes;

    TopDifference(@Nullable TopPage before, TopPage page) {
        List<RankEntry> old = before == null ? List.of() : before.entries();
        this.page = page;
        since = before == null ? 0 : before.sequence();
        sizeBefore = old.size();
        changes = between(old, page.entries());
    }

    /** Returns the sequence number of the page that this leads to. */
    public long sequence() {
        return page.sequence();
    }

    /** Returns the sequence number of the page that this starts from. It is 0 for the first, in which everyone enters. */
    public long since() {
        return since;
    }

    /** Returns the changes by their new index, then those who left. Empty if only the total or the freshness changed. */
    public List<Change> changes() {
        return changes;
    }

    /** Returns the page that this leads to, which has the total and the freshness. */
    public TopPage page() {
        return page;
    }

    /** Applies the changes to the entries of the page {@link #since()}, and returns the new list. */
    public List<RankEntry> applyTo(List<RankEntry> entries) {
        if (entries.size() != sizeBefore) {
            throw new IllegalArgumentException("this difference starts from page " + since + ", which has " + sizeBefore
                    + " entries, but the list has " + entries.size());
        }
        int size = page.entries().size();
        List<RankEntry> result = new ArrayList<>(entries.subList(0, Math.min(size, sizeBefore)));
        for (Change change : changes) {
            change.after().ifPresent(entry -> {
                if (change.index() < result.size()) {
                    result.set(change.index(), entry);
                } else {
                    result.add(entry);
                }
            });
        }
        return Collections.unmodifiableList(result);
    }

    private static List<Change> between(List<RankEntry> before, List<RankEntry> after) {
        Map<String, Integer> unmatched = new LinkedHashMap<>();
        for (int i = 0; i < before.size(); i++) {
            unmatched.put(before.get(i).member(), i);
        }
        List<Change> changes = new ArrayList<>();
        for (int i = 0; i < after.size(); i++) {
            RankEntry entry = after.get(i);
            Integer was = unmatched.remove(entry.member());
            if (was == null) {
                changes.add(new Change(entry.member(), null, -1, entry, i));
            } else if (was != i || !Change.alike(before.get(was), entry)) {
                changes.add(new Change(entry.member(), before.get(was), was, entry, i));
            }
        }
        unmatched.forEach((member, was) -> changes.add(new Change(member, before.get(was), was, null, -1)));
        return Collections.unmodifiableList(changes);
    }

    @Override
    public String toString() {
        return "TopDifference[" + since + " to " + sequence() + " " + changes + "]";
    }

    @JsonValue
    private Object json() {
        return new JsonShape()
                .with("sequence", sequence())
                .with("since", since())
                .with("changes", changes())
                .with("page", page())
                .toMap();
    }
}
