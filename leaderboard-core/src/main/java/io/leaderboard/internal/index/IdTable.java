package io.leaderboard.internal.index;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntConsumer;

/**
 * Finds a member by its id, with open addressing. A slot holds the id's hash above the member, so that neither a probe that
 * fails nor a change of size has to read an id. Slots are in the order of their hashes, which gives a scan its cursor.
 */
final class IdTable {
    static final int ABSENT = -1;
    static final long HASHES = 1L << 32;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int FEWEST_SLOTS = 16;

    // Users choose their ids, so they must not be able to know which ones collide.
    private final long seed = ThreadLocalRandom.current().nextLong();
    private final IdPages pages;
    private long[] slots = new long[FEWEST_SLOTS];
    private int size;
    private int reserved;

    IdTable(IdPages pages) {
        this.pages = pages;
    }

    long bytes() {
        return (long) Long.BYTES * slots.length;
    }

    static long bytesFor(long members) {
        return Long.BYTES * members * 3 / 2;
    }

    /** Makes room for so many members, and keeps it until this is called again. */
    void reserve(int members) {
        reserved = members;
        fit();
    }

    /** The id runs from {@code idAt} to the end of the bytes. */
    int find(byte[] bytes, int idAt) {
        return find(hash(bytes, idAt), bytes, idAt);
    }

    /** Works in short loops, in which the processor waits for many cache misses at once. */
    int[] findAll(List<byte[]> ids) {
        long[] all = slots;
        long[] hashes = new long[ids.size()];
        int[] members = new int[hashes.length];
        Arrays.setAll(hashes, i -> hash(ids.get(i), 0));
        for (int i = 0; i < members.length; i++) {
            members[i] = memberIn(all[home(hashes[i], all)]);
        }
        for (int i = 0; i < members.length; i++) {
            members[i] = members[i] == ABSENT ? ABSENT : find(hashes[i], ids.get(i), 0);
        }
        return members;
    }

    private int find(long hash, byte[] bytes, int idAt) {
        long[] all = slots;
        for (int at = home(hash, all); all[at] != 0; at = next(at, all)) {
            if (hashIn(all[at]) == hash && pages.hasId(memberIn(all[at]), bytes, idAt)) {
                return memberIn(all[at]);
            }
        }
        return ABSENT;
    }

    void add(int member, byte[] bytes, int idAt) {
        place(slotOf(hash(bytes, idAt), member), slots);
        size++;
        fit();
    }

    void replace(int member, int other) {
        int at = indexOf(member);
        slots[at] = slotOf(hashIn(slots[at]), other);
    }

    /** Moves later slots back into the hole, so that no probe ends early. */
    void remove(int member) {
        int hole = indexOf(member);
        for (int at = next(hole, slots); slots[at] != 0; at = next(at, slots)) {
            if (distance(home(hashIn(slots[at]), slots), at) >= distance(hole, at)) {
                slots[hole] = slots[at];
                hole = at;
            }
        }
        slots[hole] = 0;
        size--;
        fit();
    }

    /** Visits about so many members, whose hashes are at least {@code from}. Returns where to go on, or {@link #HASHES}. */
    long scan(long from, int count, IntConsumer visitor) {
        long to = Math.min(HASHES, from + HASHES / Math.max(1, size) * count);
        int at = home(from, slots);
        int homes = home(to - 1, slots) - at + 1;
        for (int passed = 0; passed < slots.length && (passed < homes || slots[at] != 0); passed++) {
            if (slots[at] != 0 && hashIn(slots[at]) >= from && hashIn(slots[at]) < to) {
                visitor.accept(memberIn(slots[at]));
            }
            at = next(at, slots);
        }
        return to;
    }

    private void fit() {
        long needed = Math.max(size, reserved);
        if (needed > slots.length * 0.78 || (needed < slots.length * 0.45 && slots.length > FEWEST_SLOTS)) {
            long[] resized = new long[(int) Math.max(FEWEST_SLOTS, needed * (size < reserved ? 1.5 : 1.75))];
            for (long slot : slots) {
                if (slot != 0) {
                    place(slot, resized);
                }
            }
            slots = resized;
        }
    }

    private int indexOf(int member) {
        int at = home(hash(pages.id(member, 0), 0), slots);
        while (memberIn(slots[at]) != member) {
            at = next(at, slots);
        }
        return at;
    }

    private long hash(byte[] bytes, int from) {
        long hash = seed + bytes.length - from;
        int at = from;
        for (; at + Long.BYTES <= bytes.length; at += Long.BYTES) {
            hash = mix(hash ^ (long) LONGS.get(bytes, at));
        }
        long rest = 0;
        for (; at < bytes.length; at++) {
            rest = (rest << Byte.SIZE) | Byte.toUnsignedLong(bytes[at]);
        }
        return mix(mix(hash ^ rest)) >>> Integer.SIZE;
    }

    private static long mix(long value) {
        long odd = 0x9e3779b97f4a7c15L;
        return (value * odd) ^ Math.multiplyHigh(value, odd);
    }

    private int distance(int from, int to) {
        return Math.floorMod(to - from, slots.length);
    }

    private static void place(long slot, long[] all) {
        int at = home(hashIn(slot), all);
        while (all[at] != 0) {
            at = next(at, all);
        }
        all[at] = slot;
    }

    private static int home(long hash, long[] all) {
        return (int) ((hash * all.length) >>> Integer.SIZE);
    }

    private static int next(int at, long[] all) {
        return at + 1 == all.length ? 0 : at + 1;
    }

    private static long slotOf(long hash, int member) {
        return (hash << Integer.SIZE) | Integer.toUnsignedLong(member + 1);
    }

    private static long hashIn(long slot) {
        return slot >>> Integer.SIZE;
    }

    private static int memberIn(long slot) {
        return (int) slot - 1;
    }
}
