package io.leaderboard.internal.maintenance.copy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.engine.submissions.MemberLogs;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.spi.LogEntry;
import io.leaderboard.internal.spi.MemberLog;
import io.leaderboard.internal.spi.TableRow;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Brings exported logs into a target that keeps logs and combines by the same aggregation. Its methods block. */
record LogLoad(ShardSet target, RowWrites rows) {
    void load(List<MemberLog> exported) {
        Map<ByteBuffer, MemberLog> given = converted(exported);
        new MemberLogs(target).change(membersOf(given), own -> {
            MemberLog other = requireNonNull(given.get(ByteBuffer.wrap(own.member())));
            return rows.merges() ? combined(other, own) : Optional.of(other.forced());
        });
    }

    /** Returns the members whose newest entry, if it has not run out, is not in the target. */
    List<String> lacking(List<MemberLog> exported) {
        Map<ByteBuffer, MemberLog> given = converted(exported);
        List<String> members = new ArrayList<>();
        new MemberLogs(target)
                .forEachPiece(
                        membersOf(given),
                        logs -> logs.forEach(own -> {
                            List<LogEntry> entries = requireNonNull(given.get(ByteBuffer.wrap(own.member())))
                                    .entries();
                            if (!keysOf(own.entries()).contains(keyOf(entries.get(entries.size() - 1)))) {
                                members.add(new String(own.member(), UTF_8));
                            }
                        }));
        return members;
    }

    /** The target can have some of the backup's entries already, from an earlier run or an earlier item. */
    private static Optional<MemberLog> combined(MemberLog backup, MemberLog own) {
        Set<List<?>> loaded = keysOf(backup.entries());
        Set<List<?>> standing = keysOf(
                backup.entries().stream().filter(entry -> !entry.revoked()).toList());
        int later = 0;
        for (int i = 0; i < own.entries().size(); i++) {
            LogEntry entry = own.entries().get(i);
            if (entry.revoked() && standing.contains(keyOf(entry))) {
                return Optional.empty();
            }
            later = loaded.contains(keyOf(entry)) ? i + 1 : later;
        }
        List<LogEntry> all = new ArrayList<>(backup.entries());
        all.addAll(own.entries().subList(later, own.entries().size()));
        return Optional.of(
                own.with(all, own.sealed() > later ? backup.entries().size() + own.sealed() - later : backup.sealed()));
    }

    private Map<ByteBuffer, MemberLog> converted(List<MemberLog> exported) {
        Definition to = target.board().definition();
        Duration kept = to.logKept();
        Map<ByteBuffer, MemberLog> logs = new LinkedHashMap<>();
        if (kept != null && to.aggregation() == rows.source().aggregation()) {
            long since = target.board().clockCheck().reached().minus(kept).toEpochMilli();
            exported.stream()
                    .map(log -> converted(log, since))
                    .filter(log -> !log.entries().isEmpty())
                    .forEach(log -> logs.put(ByteBuffer.wrap(log.member()), log));
        }
        return logs;
    }

    /** A log starts after the last entry that has run out, or that the target's encoding cannot hold. */
    private MemberLog converted(MemberLog log, long sinceMillis) {
        List<LogEntry> entries = new ArrayList<>();
        for (LogEntry entry :
                log.entries().subList(log.countOlder(sinceMillis), log.entries().size())) {
            try {
                entries.add(converted(entry, log.member()));
            } catch (LeaderboardException outOfRange) {
                entries.clear();
            }
        }
        return log.with(entries, Math.max(0, log.sealed() - log.entries().size() + entries.size()));
    }

    private LogEntry converted(LogEntry entry, byte[] member) {
        Map<String, TableRow> before = new HashMap<>();
        entry.before()
                .forEach((table, row) -> before.put(
                        table,
                        new TableRow(
                                member,
                                converted(row.sum(), member),
                                converted(row.metadata()),
                                row.steps().stream()
                                        .map(step -> new TableRow.Step(step.start(), converted(step.sum(), member)))
                                        .toList())));
        return new LogEntry(
                entry.kind(),
                entry.id(),
                entry.values(),
                entry.kind().scores()
                        ? rows.held(member, new TableRow.Sum(entry.score(), entry.nanos(), false))
                        : entry.score(),
                entry.nanos(),
                converted(entry.metadata()),
                entry.receivedMillis(),
                entry.revokedMillis(),
                entry.targets(),
                entry.edition(),
                before);
    }

    private TableRow.Sum converted(TableRow.Sum sum, byte[] member) {
        return new TableRow.Sum(rows.held(member, sum), sum.nanos(), sum.onlyZeros());
    }

    private String converted(String metadata) {
        return target.board().definition().metadata() ? metadata : "";
    }

    private static List<byte[]> membersOf(Map<ByteBuffer, MemberLog> logs) {
        return logs.values().stream().map(MemberLog::member).toList();
    }

    private static Set<List<?>> keysOf(List<LogEntry> entries) {
        return entries.stream().map(LogLoad::keyOf).collect(Collectors.toSet());
    }

    private static List<?> keyOf(LogEntry entry) {
        return List.of(entry.id(), entry.receivedMillis());
    }
}
