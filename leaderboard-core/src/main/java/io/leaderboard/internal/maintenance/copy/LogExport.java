package io.leaderboard.internal.maintenance.copy;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.Inventory;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.engine.submissions.MemberLogs;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Exported;
import io.leaderboard.internal.spi.LogEntry;
import io.leaderboard.internal.spi.MemberLog;
import io.leaderboard.internal.spi.Part;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.Shard;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Exports one shard's logs of submissions so that they fit the rows, which were read before them. It blocks. */
final class LogExport {
    /** A revocation takes its time from the clock before it is sent, and clocks differ. */
    private static final Duration MARGIN = Duration.ofMinutes(5);

    private static final int MAX_ROUNDS = 100;
    private static final long REPLACED = -1;

    private record Revoked(String id, long receivedMillis, List<LogEntry.Target> targets) {}

    private final ShardSet shardSet;
    private final Inventory inventory;
    private final Shard shard;
    private final long sinceMillis;
    private final Consumer<Item> sink;
    private final Map<String, Long> editions = new HashMap<>();

    /** @param since when the reading of the rows began, if they must show the revocations that came meanwhile */
    LogExport(ShardSet shardSet, Inventory inventory, Shard shard, @Nullable Instant since, Consumer<Item> sink) {
        this.shardSet = shardSet;
        this.inventory = inventory;
        this.shard = shard;
        this.sink = sink;
        sinceMillis = since == null ? Long.MAX_VALUE : since.minus(MARGIN).toEpochMilli();
    }

    void run() {
        scan(Part.LOGGED_MEMBERS)
                .runLoosely(members ->
                        export(members.stream().map(Exported.Entry::key).toList(), Map.of(), 0));
    }

    /**
     * A log that says "revoked" beside a score that still has the submission could never be mended. So that member's rows are read again,
     * and then its log, which must have all that the rows have.
     *
     * @param shown by member, the revocations that its rows are known to show
     */
    private void export(List<byte[]> members, Map<ByteBuffer, Set<Revoked>> shown, int round) {
        if (round == MAX_ROUNDS) {
            throw new LeaderboardException("a member's submissions on " + shardSet + " were revoked " + MAX_ROUNDS
                    + " times while they were read; run this again when that has stopped");
        }
        Map<ByteBuffer, Set<Revoked>> due = new LinkedHashMap<>();
        new MemberLogs(shardSet).forEachPiece(members, logs -> {
            List<MemberLog> fitting = new ArrayList<>();
            for (MemberLog log : logs) {
                ByteBuffer member = ByteBuffer.wrap(log.member());
                Set<Revoked> revoked = recentlyRevoked(log);
                if (shown.getOrDefault(member, Set.of()).containsAll(revoked)) {
                    fitting.add(log.with(
                            log.entries().stream()
                                    .map(entry -> forTarget(entry, log.member()))
                                    .toList(),
                            log.sealed()));
                } else {
                    due.put(member, revoked);
                }
            }
            sink.accept(new Item.Logs(fitting));
        });
        if (!due.isEmpty()) {
            Set<String> tables = due.values().stream()
                    .flatMap(Set::stream)
                    .flatMap(revoked -> revoked.targets.stream())
                    .map(LogEntry.Target::table)
                    .collect(Collectors.toSet());
            new RowsAgain(shardSet, inventory, sink)
                    .run(period -> tables.contains(period.tableName()), due.keySet(), Map.of());
            export(due.keySet().stream().map(ByteBuffer::array).toList(), due, round + 1);
        }
    }

    private Set<Revoked> recentlyRevoked(MemberLog log) {
        return log.entries().stream()
                .filter(entry -> entry.revoked() && entry.revokedMillis() >= sinceMillis)
                .map(entry -> new Revoked(entry.id(), entry.receivedMillis(), entry.rankings()))
                .collect(Collectors.toSet());
    }

    /** A target's rankings start with the edition 0, which thus stands for the present one here. */
    private LogEntry forTarget(LogEntry entry, byte[] member) {
        long present = editions.computeIfAbsent(entry.targets().get(0).table(), name -> {
            Table table =
                    shardSet.board().state().tableNamed(name, shardSet.board().now());
            return Math.max(
                    0, scan(Part.of(table)).read(List.of(member), Scan.START).edition());
        });
        return entry.inEdition(entry.edition() == present ? 0 : REPLACED);
    }

    private TableScan scan(Part part) {
        return new TableScan(shardSet.board().backend().moves(), shard, part);
    }
}
