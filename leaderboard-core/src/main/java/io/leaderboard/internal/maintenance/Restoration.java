package io.leaderboard.internal.maintenance;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.LeaderboardException;
import io.leaderboard.archive.spi.ArchivedRow;
import io.leaderboard.internal.archive.ArchiveState;
import io.leaderboard.internal.archive.Copy;
import io.leaderboard.internal.archive.PeriodArchives;
import io.leaderboard.internal.archive.StoredRows;
import io.leaderboard.internal.catalog.JobRunner;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Write;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Copies an archived period back into the store. Readers use the archive until the copy is whole and verified. */
public record Restoration(ShardSet shardSet, Period period) {

    public void run(Duration keepFor) {
        String table = period.tableName();
        Futures.await(shardSet.openings().open());
        JobRunner.ofPeriods(shardSet).run(lease -> {
            ArchiveState before = ArchiveState.find(shardSet, table).orElse(null);
            boolean stored =
                    Futures.await(shardSet.shards().inventory()).tables().contains(table);
            long until = shardSet.board().now().plus(keepFor).toEpochMilli();
            if (stored && !ArchiveState.PARTIAL.equals(before)) {
                if (before == null) {
                    throw new LeaderboardException(what() + " is in the store, and has not been archived yet");
                }
                // The table keeps its state. An original must still be settled, and its copy verified, before it is
                // freed.
                ArchiveState.change(
                        shardSet,
                        table,
                        before,
                        new ArchiveState(before.state(), Math.max(until, before.untilMillis())));
                return;
            }
            Copy copy = new PeriodArchives(shardSet, period.view())
                    .find(period)
                    .orElseThrow(() -> new LeaderboardException("no archive has " + what()));
            ArchiveState.change(shardSet, table, before, ArchiveState.PARTIAL);
            Futures.awaitWrite(shardSet.shards().dropTable(table));
            copy.batches(copy.manifest().rows()).forEachRemaining(rows -> {
                lease.check();
                write(rows, copy.positions(rows, shardSet.board().codec()));
            });
            if (!copy.equalsWhole(new StoredRows(shardSet, period))) {
                throw new LeaderboardException(
                        "the store does not have the archive's checksum for " + what() + " after restoring it");
            }
            lease.check();
            ArchiveState.change(
                    shardSet, table, ArchiveState.PARTIAL, new ArchiveState(ArchiveState.State.RESTORED, until));
        });
    }

    private void write(List<ArchivedRow> rows, List<Position> positions) {
        List<Table> target = List.of(period.table().reopened());
        long now = shardSet.board().registration().options().clock().millis();
        List<Write> writes = new ArrayList<>(rows.size());
        for (ArchivedRow row : rows) {
            String metadata = positions.get(writes.size()).metadata();
            writes.add(new Write(
                            Write.Kind.COPY, row.member().getBytes(UTF_8), row.score(), row.nanos(), null, target, now)
                    .withMetadata(metadata));
        }
        Futures.awaitWrite(shardSet.writer().applyAll(writes));
    }

    private String what() {
        return "period " + period.span().id() + " of " + shardSet;
    }
}
