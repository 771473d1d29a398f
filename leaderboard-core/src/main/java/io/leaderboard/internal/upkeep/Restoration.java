package io.leaderboard.internal.upkeep;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.LeaderboardException;
import io.leaderboard.archive.spi.ArchivedRow;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.archive.Copy;
import io.leaderboard.internal.archive.Custody;
import io.leaderboard.internal.archive.Shelves;
import io.leaderboard.internal.archive.StoredRows;
import io.leaderboard.internal.board.Scope;
import io.leaderboard.internal.store.Ack;
import io.leaderboard.internal.store.Table;
import io.leaderboard.internal.store.Write;
import io.leaderboard.internal.time.Period;
import io.leaderboard.internal.write.BoardWriter;
import java.time.Duration;
import java.util.List;

/** Copies an archived period back into the store. Until it is whole and verified there, readers use the archive. */
public record Restoration(Scope scope, Period period) {
    /** Above every floor, so that the shards take these writes for a closed table. */
    private static final long REOPENED = 1L << 50;

    public void run(Duration keepFor) {
        Futures.await(scope.open(), false);
        try (HeldLease lease = HeldLease.await(scope, Chores.LEASE)) {
            Custody before = Custody.find(scope, table()).orElse(null);
            boolean stored = Futures.await(scope.inventory(), false).tables().contains(table());
            long until = scope.board().now().plus(keepFor).toEpochMilli();
            if (stored && !Custody.PARTIAL.equals(before)) {
                if (before == null) {
                    throw new LeaderboardException(what() + " is in the store, and has not been archived yet");
                }
                // The original keeps its state, and so its claim to handlers and to a verified copy.
                Custody.change(
                        scope, table(), before, new Custody(before.state(), Math.max(until, before.untilMillis())));
                return;
            }
            Copy copy = new Shelves(scope, period.view())
                    .find(period)
                    .orElseThrow(() -> new LeaderboardException("no archive has " + what()));
            Custody.change(scope, table(), before, Custody.PARTIAL);
            Chores.drop(scope, table());
            copy.batches(copy.manifest().rows()).forEachRemaining(rows -> {
                lease.check();
                write(rows);
            });
            if (!copy.equalsWhole(new StoredRows(scope, period))) {
                throw new LeaderboardException(
                        "the store does not have the archive's checksum for " + what() + " after restoring it");
            }
            lease.check();
            Custody.change(scope, table(), Custody.PARTIAL, new Custody(Custody.State.RESTORED, until));
        }
    }

    private void write(List<ArchivedRow> rows) {
        List<Table> target = List.of(new Table(table(), period.view().name(), REOPENED, null));
        long now = scope.board().options().clock().millis();
        List<Write> writes = rows.stream()
                .map(row -> new Write(
                        Write.Kind.PUT, row.member().getBytes(UTF_8), row.score(), row.nanos(), null, target, now))
                .toList();
        List<Ack> acks = Futures.await(new BoardWriter(scope).apply(writes), true);
        for (int i = 0; i < acks.size(); i++) {
            LeaderboardException failure = acks.get(i).failure();
            if (failure != null) {
                throw failure;
            }
            if (acks.get(i).status() == Ack.Status.BANNED) {
                throw new LeaderboardException("cannot restore " + what() + ": its member '"
                        + rows.get(i).member() + "' has been banned since. It can still be read from the archive");
            }
        }
    }

    private String table() {
        return period.table().name();
    }

    private String what() {
        return "period " + period.span().id() + " of " + scope;
    }
}
