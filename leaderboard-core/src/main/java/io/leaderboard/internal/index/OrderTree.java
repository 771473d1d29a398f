package io.leaderboard.internal.index;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.index.Node.Branch;
import io.leaderboard.internal.index.Node.Leaf;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A B+-tree whose branches count the entries ahead of each child. Entries are ordered by their keys, and then by their members.
 * {@link Members#setLeaf} hears of each member's leaf, so its index is found without comparing keys. Branches hold no ids: on equal
 * keys they ask a leaf.
 */
final class OrderTree {
    /** What the tree needs of its entries' members. */
    interface Members {
        /** For a tree whose keys are all different. */
        Members NONE = new Members() {};

        /** Compares a member with that of a position whose key is the same. */
        default int compare(int member, byte[] position) {
            return 0;
        }

        default void setLeaf(int member, int leaf) {}
    }

    private static final int FEWEST_SLOTS = 26;
    /** Two nodes are merged only if that leaves room, so that one more entry does not split them again. */
    private static final int MOST_MERGED = 58;

    private static final int BYTES_BESIDE_ARRAYS = 96;

    private final int words;
    private final Members members;
    private final ArrayDeque<Integer> unusedNumbers = new ArrayDeque<>(1);
    private @Nullable Leaf[] leaves = new Leaf[1];
    private int[] @Nullable [] membersOfLeaf = new int[1][];
    private int numbersUsed;
    private int nodes;
    private Node root;

    OrderTree(int words, Members members) {
        this.words = words;
        this.members = members;
        root = newLeaf();
    }

    int size() {
        return root.count();
    }

    long bytes() {
        return (long) nodes * (Node.SLOTS * (words * Long.BYTES + Integer.BYTES) + BYTES_BESIDE_ARRAYS);
    }

    Leaf leaf(int number) {
        return requireNonNull(leaves[number]);
    }

    /** Does not go through the leaf, so that the processor fetches a leaf and its members from memory at the same time. */
    int slotOf(int member, int leaf) {
        int[] inLeaf = requireNonNull(membersOfLeaf[leaf]);
        int slot = 0;
        while (inLeaf[slot] != member) {
            slot++;
        }
        return slot;
    }

    int countAhead(long[] key, byte[] position, boolean orEqual) {
        Leaf leaf = leafFor(key, position);
        return leaf.ahead() + countAhead(leaf, 0, key, position, orEqual);
    }

    /** Gives the visitor the leaf and the slot of each entry from one index up to another. */
    void visit(int from, int to, ObjIntConsumer<Leaf> visitor) {
        for (int index = from; index < to; ) {
            Node node = root;
            int slot = index;
            while (node instanceof Branch branch) {
                int found = Arrays.binarySearch(branch.aheadOfChild, 0, branch.size, slot);
                int child = found < 0 ? -found - 2 : found;
                slot -= branch.aheadOfChild[child];
                node = branch.children[child];
            }
            do {
                visitor.accept((Leaf) node, slot++);
            } while (++index < to && slot < node.size);
        }
    }

    /** Returns the new entry's index. */
    int add(long[] key, byte[] position, int member, String text) {
        Leaf leaf = leafFor(key, position);
        if (leaf.size == Node.SLOTS) {
            split(leaf);
            leaf = leafFor(key, position);
        }
        int slot = countAhead(leaf, 0, key, position, false);
        leaf.open(slot, 1);
        System.arraycopy(key, 0, leaf.keys, slot * words, words);
        leaf.members[slot] = member;
        leaf.setText(slot, text);
        members.setLeaf(member, leaf.number);
        count(leaf, 1);
        return leaf.ahead() + slot;
    }

    void remove(Leaf leaf, int slot) {
        leaf.close(slot, 1);
        count(leaf, -1);
        refill(leaf);
    }

    private Leaf leafFor(long[] key, byte[] position) {
        Node node = root;
        while (node instanceof Branch branch) {
            node = branch.children[countAhead(branch, 1, key, position, true) - 1];
        }
        return (Leaf) node;
    }

    /** The slots before {@code from} count as ahead. */
    private int countAhead(Node node, int from, long[] key, byte[] position, boolean orEqual) {
        int low = from;
        for (int high = node.size; low < high; ) {
            int middle = (low + high) >>> 1;
            int order = compare(node, middle, key, position);
            if (order < 0 || (order == 0 && orEqual)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int compare(Node node, int slot, long[] key, byte[] position) {
        int order = node.compareKey(slot, key);
        if (order != 0) {
            return order;
        } else if (node instanceof Leaf leaf) {
            return members.compare(leaf.members[slot], position);
        }
        Node first = ((Branch) node).children[slot];
        while (first instanceof Branch branch) {
            first = branch.children[0];
        }
        return compare(first, 0, key, position);
    }

    private static void count(Node changed, int by) {
        Node node = changed;
        for (Branch above = node.parent; above != null; node = above, above = above.parent) {
            for (int slot = node.slotInParent + 1; slot <= above.size; slot++) {
                above.aheadOfChild[slot] += by;
            }
        }
    }

    private void split(Node full) {
        if (full.parent == null) {
            Branch top = newBranch();
            top.children[top.size++] = full;
            top.adoptChildren();
            root = top;
        } else if (full.parent.size == Node.SLOTS) {
            split(full.parent);
        }
        Branch parent = requireNonNull(full.parent);
        int slot = full.slotInParent + 1;
        parent.open(slot, 1);
        parent.children[slot] = full instanceof Leaf ? newLeaf() : newBranch();
        share(parent, slot, Node.SLOTS / 2);
    }

    /** Lets a node that has become small share the slots of its neighbour, or merges the two. */
    private void refill(Node node) {
        Branch parent = node.parent;
        if (parent == null && node instanceof Branch top && top.size == 1) {
            root = top.children[0];
            root.parent = null;
            nodes--;
        } else if (parent != null && node.size < FEWEST_SLOTS) {
            int right = Math.max(1, node.slotInParent);
            int together = parent.children[right - 1].size + parent.children[right].size;
            share(parent, right, together <= MOST_MERGED ? together : together / 2);
            refill(parent);
        }
    }

    /** Moves slots between a child and the one before it, until that has so many. A child that is left empty is removed. */
    private void share(Branch parent, int slot, int leftSize) {
        Node left = parent.children[slot - 1];
        Node right = parent.children[slot];
        if (left.size > leftSize) {
            move(left, leftSize, right, 0, left.size - leftSize);
        } else {
            move(right, 0, left, left.size, leftSize - left.size);
        }
        parent.takeFirstKeyOf(slot);
        if (right.size == 0) {
            parent.close(slot, 1);
            nodes--;
            if (right instanceof Leaf leaf) {
                leaves[leaf.number] = null;
                membersOfLeaf[leaf.number] = null;
                unusedNumbers.add(leaf.number);
            }
        }
        parent.adoptChildren();
    }

    private void move(Node source, int from, Node target, int to, int slots) {
        source.moveTo(target, from, to, slots);
        if (target instanceof Leaf leaf) {
            for (int slot = to; slot < to + slots; slot++) {
                members.setLeaf(leaf.members[slot], leaf.number);
            }
        } else {
            ((Branch) source).adoptChildren();
            ((Branch) target).adoptChildren();
        }
    }

    private Leaf newLeaf() {
        Leaf leaf = new Leaf(words, unusedNumbers.isEmpty() ? numbersUsed++ : unusedNumbers.remove());
        if (leaf.number == leaves.length) {
            leaves = Arrays.copyOf(leaves, 2 * leaves.length);
            membersOfLeaf = Arrays.copyOf(membersOfLeaf, leaves.length);
        }
        leaves[leaf.number] = leaf;
        membersOfLeaf[leaf.number] = leaf.members;
        nodes++;
        return leaf;
    }

    private Branch newBranch() {
        nodes++;
        return new Branch(words);
    }
}
