package io.leaderboard.internal.memory;

import io.leaderboard.internal.spi.shared.Rosters;
import io.leaderboard.internal.spi.shared.Rosters.Edit;
import io.leaderboard.internal.spi.shared.Rosters.Reply;
import io.leaderboard.internal.spi.shared.Rosters.Seen;
import io.leaderboard.internal.spi.shared.Rosters.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** Rosters in sorted maps, under one lock. They cannot go back, so no writer is remembered. */
final class MemoryRosters implements Rosters {
    private final Gate gate;
    private final Map<String, NavigableMap<String, String>> rosters = new HashMap<>();
    private final Map<String, Long> versions = new HashMap<>();

    MemoryRosters(Gate gate) {
        this.gate = gate;
    }

    @Override
    public synchronized CompletableFuture<Reply> read(
            String roster, Seen seen, List<String> prefixes, String from, int limit) {
        return gate.run(() -> {
            if (versionOf(roster) < seen.version()) {
                return reply(Status.BEHIND, roster);
            }
            List<Map.Entry<String, String>> found = new ArrayList<>();
            for (String prefix : prefixes) {
                for (Map.Entry<String, String> record :
                        under(roster, prefix, from).entrySet()) {
                    if (found.size() == limit) {
                        break;
                    }
                    found.add(Map.entry(record.getKey(), record.getValue()));
                }
            }
            return new Reply(Status.DONE, versionOf(roster), found);
        });
    }

    @Override
    public synchronized CompletableFuture<Reply> change(String roster, Seen seen, List<Edit> edits, boolean grows) {
        return gate.run(() -> {
            Status status = versionOf(roster) < seen.version() ? Status.BEHIND : check(roster, edits);
            if (status == Status.DONE) {
                NavigableMap<String, String> records = rosters.computeIfAbsent(roster, any -> new TreeMap<>());
                for (Edit edit : edits) {
                    if (edit.kind() == Edit.Kind.PUT) {
                        records.put(edit.key(), edit.value());
                    } else if (edit.kind() == Edit.Kind.REMOVE) {
                        records.remove(edit.key(), edit.value());
                    }
                }
                versions.merge(roster, 1L, Long::sum);
            }
            return reply(status, roster);
        });
    }

    @Override
    public synchronized CompletableFuture<Void> drop(String roster) {
        return gate.perform(() -> {
            rosters.remove(roster);
            versions.remove(roster);
        });
    }

    private Status check(String roster, List<Edit> edits) {
        for (Edit edit : edits) {
            if (edit.kind() == Edit.Kind.EXPECT
                    && !recordsOf(roster).getOrDefault(edit.key(), "").equals(edit.value())) {
                return Status.CHANGED;
            }
            if (edit.kind() == Edit.Kind.LIMIT && under(roster, edit.key(), "").size() > Long.parseLong(edit.value())) {
                return Status.FULL;
            }
        }
        return Status.DONE;
    }

    private Map<String, String> under(String roster, String prefix, String from) {
        String first = from.compareTo(prefix.strip()) > 0 ? from : prefix.strip();
        String end = prefix + '\177';
        return first.compareTo(end) < 0 ? recordsOf(roster).subMap(first, end) : Map.of();
    }

    private NavigableMap<String, String> recordsOf(String roster) {
        return rosters.getOrDefault(roster, Collections.emptyNavigableMap());
    }

    private long versionOf(String roster) {
        return versions.getOrDefault(roster, 0L);
    }

    private Reply reply(Status status, String roster) {
        return new Reply(status, versionOf(roster), List.of());
    }
}
