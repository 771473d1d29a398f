package io.leaderboard.internal.index;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.index.Node.Leaf;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.SortedIndex;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Members in order, with no object for a member. Not thread-safe. But a read changes nothing, and one that overlaps a change
 * only gives a wrong answer or throws a {@code RuntimeException}. So it can be tried without a lock, and checked afterwards.
 */
public final class RankIndex implements SortedIndex {
    /** What a change returns if it has left every entry as it was. */
    public static final int UNCHANGED = Integer.MAX_VALUE;

    /** A member's position, and how many are ahead of it. */
    public record Ranked(Position position, int ahead) {}

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    /** A string, its array, and its slot in a leaf. */
    private static final int BYTES_BESIDE_TEXT = 52;
    /** With fewer members, what an empty index takes would distort an estimate. */
    private static final int TELLING_SIZE = 10_000;

    private final ScoreCodec codec;
    private final int keyLength;
    private final IdPages pages = new IdPages();
    private final IdTable ids = new IdTable(pages);
    private final OrderTree order;
    private final @Nullable OrderTree scores;
    private long textBytes;

    /** @param dense whether to count distinct scores */
    public RankIndex(ScoreCodec codec, boolean dense) {
        this.codec = codec;
        keyLength = codec.keyLength();
        scores = dense ? new OrderTree(keyLength / Long.BYTES, OrderTree.Members.NONE) : null;
        int direction = codec.idsAscend() ? 1 : -1;
        order = new OrderTree(keyLength / Long.BYTES, new OrderTree.Members() {
            @Override
            public int compare(int member, byte[] position) {
                return direction * pages.compareId(member, position, keyLength);
            }

            @Override
            public void setLeaf(int member, int leaf) {
                ids.setLeaf(ids.slotOf(member), leaf);
            }
        });
    }

    /** Adds a member or moves it. Returns the first index whose entry has changed, or {@link #UNCHANGED}. */
    public int put(Position position) {
        byte[] bytes = position.bytes();
        long[] key = keyOf(position);
        int found = ids.find(bytes, keyLength);
        int member = found == IdTable.ABSENT ? pages.add(bytes, keyLength) : ids.member(found);
        pages.setOnlyZeros(member, position.onlyZeros());
        int left = UNCHANGED;
        if (found == IdTable.ABSENT) {
            ids.add(member, bytes, keyLength);
        } else {
            Leaf leaf = leafOf(found);
            int slot = slotInLeaf(found);
            if (leaf.compareKey(slot, key) == 0 && leaf.text(slot).equals(position.metadata())) {
                return UNCHANGED;
            }
            left = unrank(leaf, slot);
        }
        if (scores != null && !isScoreUsed(position)) {
            scores.add(scoreKeyOf(position), bytes, 0, "");
        }
        textBytes += bytesOf(position.metadata());
        int entered = order.add(key, bytes, member, position.metadata());
        pages.compact(this::moved);
        return Math.min(left, entered);
    }

    /** Returns the index that the member had, or {@link #UNCHANGED}. */
    public int remove(byte[] id) {
        int found = ids.find(id, 0);
        if (found == IdTable.ABSENT) {
            return UNCHANGED;
        }
        int member = ids.member(found);
        int left = unrank(leafOf(found), slotInLeaf(found));
        ids.remove(found);
        pages.remove(member);
        pages.compact(this::moved);
        return left;
    }

    /** Makes room for the members that are about to be loaded. With 0, the room follows the members again. */
    public void reserve(int members) {
        ids.reserve(members);
    }

    /** Estimates the heap that the index takes. */
    public long bytes() {
        return pages.bytes() + ids.bytes() + order.bytes() + (scores == null ? 0 : scores.bytes()) + textBytes;
    }

    /** Estimates the heap for at least as many members as now. With few to go by, it assumes short ids and no metadata. */
    public long bytesFor(long members) {
        double each = size() < TELLING_SIZE
                ? 1.5 * (keyLength + Integer.BYTES) + 12
                : (double) (bytes() - ids.bytes()) / size();
        return Math.max(bytes(), (long) (each * (double) members) + IdTable.bytesFor(members));
    }

    @Override
    public int size() {
        return order.size();
    }

    @Override
    public @Nullable Position find(byte[] id) {
        int found = ids.find(id, 0);
        return found == IdTable.ABSENT ? null : positionOf(found);
    }

    /** Takes each step for all members before the next, so that their cache misses overlap. */
    @Override
    public List<Position> findAll(List<byte[]> wanted) {
        int[] found = ids.findAll(wanted);
        int count = 0;
        for (int each : found) {
            found[count] = each;
            count += each == IdTable.ABSENT ? 0 : 1;
        }
        Leaf[] leaves = new Leaf[count];
        int[] slots = new int[count];
        for (int i = 0; i < count; i++) {
            leaves[i] = leafOf(found[i]);
        }
        for (int i = 0; i < count; i++) {
            slots[i] = leaves[i].members[0] == ids.member(found[i]) ? 0 : -1;
        }
        for (int i = 0; i < count; i++) {
            slots[i] = slots[i] == 0 ? 0 : slotInLeaf(found[i]);
        }
        List<Position> positions = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            positions.add(positionAt(leaves[i], slots[i]));
        }
        return positions;
    }

    public @Nullable Ranked findRanked(byte[] id) {
        int found = ids.find(id, 0);
        if (found == IdTable.ABSENT) {
            return null;
        }
        Leaf leaf = leafOf(found);
        // Counting comes first, because the processor cannot fetch anything beyond a search whose end it does not know.
        int beforeLeaf = leaf.ahead();
        int slot = slotInLeaf(found);
        return new Ranked(positionAt(leaf, slot), beforeLeaf + slot);
    }

    @Override
    public int countAhead(Position position, boolean orEqual) {
        return order.countAhead(keyOf(position), position.bytes(), orEqual);
    }

    @Override
    public int countBetterScores(Position position) {
        return requireNonNull(scores).countAhead(scoreKeyOf(position), position.bytes(), false);
    }

    @Override
    public List<Position> range(int from, int to) {
        List<Position> positions = new ArrayList<>(to - from);
        order.visit(from, to, (leaf, slot) -> positions.add(positionAt(leaf, slot)));
        return positions;
    }

    /** Returns null past the end. */
    public @Nullable Position at(long index) {
        return index < size() ? range((int) index, (int) index + 1).get(0) : null;
    }

    @Override
    public @Nullable Position findScore(long better) {
        List<Position> starts = new ArrayList<>(1);
        OrderTree distinct = requireNonNull(scores);
        if (better < distinct.size()) {
            distinct.visit(
                    (int) better,
                    (int) better + 1,
                    (leaf, slot) -> starts.add(new Position(withKey(new byte[keyLength], leaf, slot))));
        }
        return starts.isEmpty() ? null : at(countAhead(starts.get(0), false));
    }

    /** Returns about so many members, in no order. A scan meets every member that is there from its start to its end, once. */
    public Scan scan(String cursor, int count) {
        List<Position> met = new ArrayList<>();
        long next = ids.scan(
                cursor.equals(Scan.START) ? 0 : Long.parseLong(cursor), count, found -> met.add(positionOf(found)));
        return new Scan(met, next == IdTable.HASHES ? Scan.START : Long.toString(next));
    }

    /** Takes an entry out of the order, and returns the index that it had. */
    private int unrank(Leaf leaf, int slot) {
        int index = leaf.ahead() + slot;
        Position old = scores == null ? null : positionAt(leaf, slot);
        textBytes -= bytesOf(leaf.text(slot));
        order.remove(leaf, slot);
        if (scores != null && old != null && !isScoreUsed(old)) {
            int better = countBetterScores(old);
            scores.visit(better, better + 1, scores::remove);
        }
        return index;
    }

    private boolean isScoreUsed(Position position) {
        long[] score = codec.score(position);
        return countAhead(codec.startOf(score), false) < countAhead(codec.endOf(score), false);
    }

    private void moved(int from, int to) {
        int found = ids.slotOf(from);
        leafOf(found).members[slotInLeaf(found)] = to;
        ids.setMember(found, to);
    }

    /** This and the next two take a slot of the table of ids. */
    private Leaf leafOf(int found) {
        return order.leaf(ids.leaf(found));
    }

    private int slotInLeaf(int found) {
        return order.slotOf(ids.member(found), ids.leaf(found));
    }

    private Position positionOf(int found) {
        return positionAt(leafOf(found), slotInLeaf(found));
    }

    private Position positionAt(Leaf leaf, int slot) {
        int member = leaf.members[slot];
        return new Position(
                withKey(pages.id(member, keyLength), leaf, slot), pages.hasOnlyZeros(member), leaf.text(slot));
    }

    private byte[] withKey(byte[] bytes, Leaf leaf, int slot) {
        int words = keyLength / Long.BYTES;
        for (int word = 0; word < words; word++) {
            WORDS.set(bytes, word * Long.BYTES, codec.fromSortable(leaf.keys[slot * words + word]));
        }
        return bytes;
    }

    private long[] keyOf(Position position) {
        long[] key = new long[keyLength / Long.BYTES];
        for (int word = 0; word < key.length; word++) {
            key[word] = codec.toSortable((long) WORDS.get(position.bytes(), word * Long.BYTES));
        }
        return key;
    }

    private long[] scoreKeyOf(Position position) {
        return keyOf(codec.startOf(codec.score(position)));
    }

    private static long bytesOf(String text) {
        return text.isEmpty() ? 0 : BYTES_BESIDE_TEXT + (text.chars().allMatch(c -> c < 256) ? 1L : 2L) * text.length();
    }
}
