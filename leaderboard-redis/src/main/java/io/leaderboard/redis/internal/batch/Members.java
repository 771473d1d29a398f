package io.leaderboard.redis.internal.batch;

import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.MemberHash;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The different members of a batch. With a sample, those that are in it come first. */
final class Members {
    final List<byte[]> ids;

    /** Each write's member, as its number among the ids, counted from 1. */
    final byte[] numbers;

    final int sampled;

    // An open-addressing table of those numbers, which makes no object for a write.
    private final byte[] slots;

    Members(List<Write> writes, boolean hasSample) {
        ids = new ArrayList<>(writes.size());
        numbers = new byte[writes.size()];
        slots = new byte[4 * Integer.highestOneBit(writes.size())];
        for (int i = 0; hasSample && i < numbers.length; i++) {
            numbers[i] = MemberHash.isSampled(writes.get(i).member())
                    ? numberOf(writes.get(i).member())
                    : 0;
        }
        sampled = ids.size();
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = numberOf(writes.get(i).member());
        }
    }

    private byte numberOf(byte[] id) {
        int at = ((Arrays.hashCode(id) * 0x9e3779b9) >>> 16) & (slots.length - 1);
        while (slots[at] != 0 && !Arrays.equals(ids.get(Byte.toUnsignedInt(slots[at]) - 1), id)) {
            at = (at + 1) & (slots.length - 1);
        }
        if (slots[at] == 0) {
            ids.add(id);
            slots[at] = (byte) ids.size();
        }
        return slots[at];
    }
}
