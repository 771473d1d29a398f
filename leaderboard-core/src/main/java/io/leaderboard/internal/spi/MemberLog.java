package io.leaderboard.internal.spi;

import java.util.Arrays;
import java.util.List;

/**
 * One member's log of submissions on one shard.
 *
 * @param entries oldest first
 * @param sealed how many of them came before a restore or a copy changed the member's scores. These cannot be replayed
 * @param stamp changes whenever the log does. It is empty if the member has no log
 */
@SuppressWarnings("ArrayRecordComponent") // Logs are never compared.
public record MemberLog(byte[] member, List<LogEntry> entries, int sealed, byte[] stamp) {
    public static final int MAX_ENTRIES = 1_000;
    public static final int MAX_BYTES = 256 * 1_024;

    /** Returns a log that can take the place of this one, for as long as this one has not changed. */
    public MemberLog with(List<LogEntry> others, int sealedOfThem) {
        return new MemberLog(member, others, sealedOfThem, stamp);
    }

    /** Returns this log with a stamp that fits whatever the shard has. */
    public MemberLog forced() {
        return new MemberLog(member, entries, sealed, new byte[] {'*'});
    }

    public boolean fits(byte[] storedStamp) {
        return stamp.length == 1 || Arrays.equals(stamp, storedStamp);
    }

    /** Returns how many entries at the start arrived before a time. */
    public int countOlder(long millis) {
        return (int) entries.stream()
                .takeWhile(entry -> entry.receivedMillis() < millis)
                .count();
    }
}
