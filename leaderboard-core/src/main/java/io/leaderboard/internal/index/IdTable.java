package io.leaderboard.internal.index;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntConsumer;

/**
 * Finds a member and its leaf by its id, with open addressing. A slot has the id's hash, so that neither a probe that fails nor a
 * change of size has to read an id. It has the leaf, so that the processor fetches the id and the leaf from memory at the same time.
 * Slots are in the order of their hashes, which gives a scan its cursor.
 *
 * <p>A slot is known by where it begins in the array. That holds until the next {@link #add}, {@link #remove} or {@link #reserve}.
 */
final class IdTable {
    static final int ABSENT = -1;
    static final long HASHES = 1L << 32;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int FEWEST_SLOTS = 16;

    // The fields of a slot. The member is stored plus one, so that an empty slot has none.
    private static final int HASH = 0;
    private static final int MEMBER = 1;
    private static final int LEAF = 2;
    private static final int FIELDS = 3;

    // Users choose their ids, so they must not be able to know which ones collide.
    private final long seed = ThreadLocalRandom.current().nextLong();
    private final IdPages pages;
    private int[] slots = new int[FEWEST_SLOTS * FIELDS];
    private int size;
    private int reserved;

    IdTable(IdPages pages) {
        this.pages = pages;
    }

    long bytes() {
        return (long) Integer.BYTES * slots.length;
    }

    static long bytesFor(long members) {
        return Integer.BYTES * FIELDS * members * 3 / 2;
    }

    /** Makes room for so many members, and keeps it until this is called again. */
    void reserve(int members) {
        reserved = members;
        fit();
    }

    /** Returns the member's slot, or {@link #ABSENT}. The id runs from {@code idAt} to the end of the bytes. */
    int find(byte[] bytes, int idAt) {
        return find(hash(bytes, idAt), bytes, idAt);
    }

    /** Returns what {@link #find} would. It works in short loops, in which the processor waits for many cache misses at once. */
    int[] findAll(List<byte[]> ids) {
        int[] all = slots;
        long[] hashes = new long[ids.size()];
        int[] found = new int[hashes.length];
        Arrays.setAll(hashes, i -> hash(ids.get(i), 0));
        for (int i = 0; i < found.length; i++) {
            found[i] = memberIn(home(hashes[i], all), all);
        }
        for (int i = 0; i < found.length; i++) {
            found[i] = found[i] == ABSENT ? ABSENT : find(hashes[i], ids.get(i), 0);
        }
        return found;
    }

    private int find(long hash, byte[] bytes, int idAt) {
        int[] all = slots;
        for (int at = home(hash, all); isUsed(at, all); at = next(at, all)) {
            if (hashIn(at, all) == hash && pages.hasId(memberIn(at, all), bytes, idAt)) {
                return at;
            }
        }
        return ABSENT;
    }

    /** It would not return for a member that is absent, so a read that may overlap a change must not call it. */
    int slotOf(int member) {
        int at = home(hash(pages.id(member, 0), 0), slots);
        while (member(at) != member) {
            at = next(at, slots);
        }
        return at;
    }

    int member(int slot) {
        return memberIn(slot, slots);
    }

    int leaf(int slot) {
        return slots[slot + LEAF];
    }

    void setMember(int slot, int member) {
        slots[slot + MEMBER] = member + 1;
    }

    void setLeaf(int slot, int leaf) {
        slots[slot + LEAF] = leaf;
    }

    void add(int member, byte[] bytes, int idAt) {
        long hash = hash(bytes, idAt);
        int slot = emptyFor(hash, slots);
        slots[slot + HASH] = (int) hash;
        setMember(slot, member);
        size++;
        fit();
    }

    /** Moves later slots back into the hole, so that no probe ends early. */
    void remove(int slot) {
        int hole = slot;
        for (int at = next(hole, slots); isUsed(at, slots); at = next(at, slots)) {
            if (distance(home(hashIn(at, slots), slots), at) >= distance(hole, at)) {
                System.arraycopy(slots, at, slots, hole, FIELDS);
                hole = at;
            }
        }
        Arrays.fill(slots, hole, hole + FIELDS, 0);
        size--;
        fit();
    }

    /** Visits the slots of about so many members, whose hashes are at least {@code from}. Returns where to go on, or {@link #HASHES}. */
    long scan(long from, int count, IntConsumer visitor) {
        long to = Math.min(HASHES, from + HASHES / Math.max(1, size) * count);
        int at = home(from, slots);
        int toLastHome = home(to - 1, slots) - at;
        for (int passed = 0; passed < slots.length && (passed <= toLastHome || isUsed(at, slots)); passed += FIELDS) {
            if (isUsed(at, slots) && hashIn(at, slots) >= from && hashIn(at, slots) < to) {
                visitor.accept(at);
            }
            at = next(at, slots);
        }
        return to;
    }

    private void fit() {
        long needed = Math.max(size, reserved);
        int room = slots.length / FIELDS;
        if (needed > room * 0.78 || (needed < room * 0.45 && room > FEWEST_SLOTS)) {
            int wanted = (int) Math.max(FEWEST_SLOTS, needed * (size < reserved ? 1.5 : 1.75));
            int[] resized = new int[Math.multiplyExact(wanted, FIELDS)];
            for (int at = 0; at < slots.length; at += FIELDS) {
                if (isUsed(at, slots)) {
                    System.arraycopy(slots, at, resized, emptyFor(hashIn(at, slots), resized), FIELDS);
                }
            }
            slots = resized;
        }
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

    private static int emptyFor(long hash, int[] all) {
        int at = home(hash, all);
        while (isUsed(at, all)) {
            at = next(at, all);
        }
        return at;
    }

    private static int home(long hash, int[] all) {
        return (int) ((hash * (all.length / FIELDS)) >>> Integer.SIZE) * FIELDS;
    }

    private static int next(int at, int[] all) {
        return at + FIELDS == all.length ? 0 : at + FIELDS;
    }

    private static boolean isUsed(int at, int[] all) {
        return memberIn(at, all) != ABSENT;
    }

    private static long hashIn(int at, int[] all) {
        return Integer.toUnsignedLong(all[at + HASH]);
    }

    private static int memberIn(int at, int[] all) {
        return all[at + MEMBER] - 1;
    }
}
