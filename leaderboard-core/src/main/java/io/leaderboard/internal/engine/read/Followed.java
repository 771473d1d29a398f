package io.leaderboard.internal.engine.read;

import io.leaderboard.Freshness;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.StoredText;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;

/**
 * The record of how far one view of a teams' board has followed the members' board. A page of teams is no newer than that.
 *
 * @param until the teams show all that had changed before this time
 * @param fromOrder the periods below this order have closed on the members' board, and are left to housekeeping
 */
public record Followed(Instant until, long fromOrder) {
    /** Longer than it takes for one instance to take over from another. */
    private static final Duration STALE_AFTER = Duration.ofSeconds(10);

    public String text() {
        return until.toEpochMilli() + " " + fromOrder;
    }

    /** Returns a reader with the age of the teams. The records are read first, so the rows are at least as new. */
    static CompletableFuture<Reader> dated(Reader live, ShardSet teams, Table table) {
        CompletableFuture<Long> floor = teams.floors().of(table.view());
        return teams.board()
                .records(StoredKind.TEAMS_FOLLOWED)
                .get(table.view())
                .thenCombine(floor, (record, finalBelow) -> {
                    Instant until = record.map(Followed::parse)
                            .filter(followed -> table.order() >= followed.fromOrder)
                            .map(Followed::until)
                            .orElse(Instant.EPOCH);
                    if (table.order() < finalBelow || until.isAfter(live.asOf())) {
                        return live;
                    }
                    boolean isStale = until.plus(STALE_AFTER).isBefore(live.asOf());
                    return new Reader(live.source(), live.format(), until, isStale ? Freshness.STALE : Freshness.LIVE);
                });
    }

    private static Followed parse(String record) {
        return StoredText.parse("record of how far teams have followed", record, text -> {
            String[] parts = text.split(" ", 2);
            return new Followed(Instant.ofEpochMilli(Long.parseLong(parts[0])), Long.parseLong(parts[1]));
        });
    }
}
