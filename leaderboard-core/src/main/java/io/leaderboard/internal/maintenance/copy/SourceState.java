package io.leaderboard.internal.maintenance.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ExclusionLog;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.ShardStatus;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** Sums over the shards of a copy's source, of which a write changes at least one. */
record SourceState(long versions, long writtenMillis) {
    static final SourceState ABSENT = new SourceState(0, 0);

    /** Blocks. A window's step changes the version without a write, so only the time counts on such a board. */
    static SourceState of(ShardSet source) {
        List<ShardStatus> shards = Futures.await(source.shards().peek()).shards().stream()
                .filter(ShardStatus::exists)
                .toList();
        boolean rolls = source.board().views().stream().anyMatch(View::rolls);
        return new SourceState(
                rolls ? 0 : shards.stream().mapToLong(ShardStatus::version).sum(),
                shards.stream().mapToLong(ShardStatus::writtenMillis).sum());
    }

    /** Returns what erasures, suspensions and the bans of a whole board change. They need not show in any shard's sums. Blocks. */
    static List<String> ofModeration(Board source) {
        return List.of(
                Futures.await(new ExclusionLog(source.registration()).version()).toString(),
                Futures.await(source.registration().lastErasure()).orElse(""));
    }

    /** Returns a short text that stands for the state of a whole source. */
    static String digest(List<String> moderation, Map<String, SourceState> bySection) {
        StringBuilder text = new StringBuilder(String.join(" ", moderation));
        new TreeMap<>(bySection)
                .forEach((section, state) ->
                        text.append("\n" + section + " " + state.versions() + " " + state.writtenMillis()));
        return UUID.nameUUIDFromBytes(text.toString().getBytes(UTF_8)).toString();
    }

    static LeaderboardException changed(Object what) {
        return new LeaderboardException(
                what
                        + " changed while it was copied; stop the source's writers and housekeeping, and copy into a new board");
    }
}
