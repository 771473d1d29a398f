package io.leaderboard.internal.index;

import java.util.ArrayDeque;
import java.util.Arrays;

/**
 * Holds a record for each member: the length of its id, flags, and the id. A member is known by the
 * address of its record. A page that is a quarter empty hands its records on, so memory follows the members.
 */
final class IdPages {
    interface Moves {
        void moved(int from, int to);
    }

    private static final int LENGTH = 0;
    private static final int FLAGS = 1;
    private static final int ID = 2;
    private static final byte LIVE = 1;
    private static final byte ONLY_ZEROS = 2;
    private static final int ALIGNMENT = 4;
    private static final int OFFSET_BITS = 14;
    private static final int LARGEST_PAGE = ALIGNMENT << OFFSET_BITS;
    /** The longest record leaves less than a quarter of such a page unused, so a page without garbage is never sparse. */
    private static final int SMALLEST_PAGE = 2_048;

    private static final byte[] NO_PAGE = {};

    private final ArrayDeque<Integer> unused = new ArrayDeque<>(1);
    private final ArrayDeque<Integer> sparse = new ArrayDeque<>(1);
    private byte[][] pages = {new byte[SMALLEST_PAGE]};
    private int[] liveBytes = {0};
    private int numbersUsed = 1;
    private int open;
    private int end;
    private long bytes = SMALLEST_PAGE;

    long bytes() {
        return bytes;
    }

    /** Adds the id that a position ends with. */
    int add(byte[] position, int idAt) {
        int length = position.length - idAt;
        int member = allocate(length);
        byte[] page = page(member);
        page[offset(member) + LENGTH] = (byte) (length - 1);
        page[offset(member) + FLAGS] = LIVE;
        System.arraycopy(position, idAt, page, offset(member) + ID, length);
        return member;
    }

    /** Overwrites the id, because the member may have been erased. */
    void remove(int member) {
        int length = idLength(member);
        int number = member >>> OFFSET_BITS;
        Arrays.fill(pages[number], offset(member) + FLAGS, offset(member) + ID + length, (byte) 0);
        liveBytes[number] -= sizeFor(length);
        noteIfSparse(number);
    }

    /** Frees the pages that have become sparse. Both addresses of a moved record are valid while it is reported. */
    void compact(Moves moves) {
        while (!sparse.isEmpty()) {
            int number = sparse.remove();
            byte[] page = pages[number];
            for (int at = 0; liveBytes[number] > 0; ) {
                int from = address(number, at);
                int size = sizeFor(idLength(from));
                if (page[at + FLAGS] != 0) {
                    int to = allocate(idLength(from));
                    System.arraycopy(page, at, page(to), offset(to), size);
                    moves.moved(from, to);
                    liveBytes[number] -= size;
                }
                at += size;
            }
            bytes -= page.length;
            pages[number] = NO_PAGE;
            unused.add(number);
        }
    }

    boolean hasOnlyZeros(int member) {
        return (page(member)[offset(member) + FLAGS] & ONLY_ZEROS) != 0;
    }

    void setOnlyZeros(int member, boolean onlyZeros) {
        page(member)[offset(member) + FLAGS] = onlyZeros ? LIVE | ONLY_ZEROS : LIVE;
    }

    boolean hasId(int member, byte[] other, int idAt) {
        int at = offset(member) + ID;
        return Arrays.equals(page(member), at, at + idLength(member), other, idAt, other.length);
    }

    int compareId(int member, byte[] other, int idAt) {
        int at = offset(member) + ID;
        return Arrays.compareUnsigned(page(member), at, at + idLength(member), other, idAt, other.length);
    }

    /** Returns the id, after so many empty bytes. */
    byte[] id(int member, int room) {
        int length = idLength(member);
        byte[] copy = new byte[room + length];
        System.arraycopy(page(member), offset(member) + ID, copy, room, length);
        return copy;
    }

    private int allocate(int idLength) {
        int size = sizeFor(idLength);
        if (end + size > pages[open].length) {
            int full = open;
            open = unused.isEmpty() ? numbersUsed++ : unused.remove();
            if (open == pages.length) {
                liveBytes = Arrays.copyOf(liveBytes, 2 * open);
                pages = Arrays.copyOf(pages, 2 * open);
            }
            pages[open] = new byte[(int) Math.max(SMALLEST_PAGE, Math.min(LARGEST_PAGE, bytes / 8))];
            bytes += pages[open].length;
            end = 0;
            noteIfSparse(full);
        }
        liveBytes[open] += size;
        end += size;
        return address(open, end - size);
    }

    private void noteIfSparse(int number) {
        if (number != open && liveBytes[number] < pages[number].length / 4 * 3 && !sparse.contains(number)) {
            sparse.add(number);
        }
    }

    private int idLength(int member) {
        return Byte.toUnsignedInt(page(member)[offset(member) + LENGTH]) + 1;
    }

    private byte[] page(int member) {
        return pages[member >>> OFFSET_BITS];
    }

    private static int offset(int member) {
        return (member & ((1 << OFFSET_BITS) - 1)) * ALIGNMENT;
    }

    private static int address(int page, int offset) {
        return (page << OFFSET_BITS) | (offset / ALIGNMENT);
    }

    private static int sizeFor(int idLength) {
        return (ID + idLength + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    }
}
