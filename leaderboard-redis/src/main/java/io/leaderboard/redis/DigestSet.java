package io.leaderboard.redis;

/** A set of digests without boxes, because an import can have millions. */
final class DigestSet {
    // Zero marks a free slot, so digests are stored with their lowest bit set.
    private long[] slots = new long[16];
    private int size;

    boolean contains(long digest) {
        return slots[slotOf(digest | 1)] != 0;
    }

    void add(long digest) {
        if (contains(digest)) {
            return;
        }
        slots[slotOf(digest | 1)] = digest | 1;
        if (++size > slots.length / 4 * 3) {
            long[] old = slots;
            slots = new long[2 * old.length];
            for (long stored : old) {
                if (stored != 0) {
                    slots[slotOf(stored)] = stored;
                }
            }
        }
    }

    private int slotOf(long stored) {
        int slot = (int) (stored >>> 1) & (slots.length - 1);
        while (slots[slot] != 0 && slots[slot] != stored) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
