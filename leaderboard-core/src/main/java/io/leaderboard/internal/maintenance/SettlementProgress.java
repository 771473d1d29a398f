package io.leaderboard.internal.maintenance;

import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.StoredText;
import org.jspecify.annotations.Nullable;

/**
 * How far one handler has settled one view's periods.
 *
 * @param order the periods below this order are settled
 * @param member the last member that was settled in the period with this order, if any
 */
public record SettlementProgress(long order, @Nullable String member) {
    public static Ledger records(ShardSet shardSet) {
        return shardSet.records(StoredKind.SETTLEMENTS);
    }

    /** The handler's name must already be escaped. */
    public static String key(String view, String handler) {
        return view + "/" + handler;
    }

    public static SettlementProgress parse(String text) {
        return StoredText.words("progress of a handler", text, 2, SettlementProgress::read, SettlementProgress::text);
    }

    private static SettlementProgress read(String[] parts) {
        return new SettlementProgress(Long.parseLong(parts[0]), parts.length == 2 ? Names.unescape(parts[1]) : null);
    }

    public String text() {
        return order + (member == null ? "" : " " + Names.escape(member));
    }
}
