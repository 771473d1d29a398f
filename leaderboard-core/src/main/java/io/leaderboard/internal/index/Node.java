package io.leaderboard.internal.index;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A node of an {@link OrderTree}. Each of its slots has a key of some words. */
abstract sealed class Node {
    static final int SLOTS = 64;

    final long[] keys;
    int size;

    @Nullable
    Branch parent;

    int slotInParent;

    private Node(int words) {
        keys = new long[SLOTS * words];
    }

    /** Returns how many entries are in this node or below it. */
    abstract int count();

    /** Copies what some slots have beside their keys. */
    abstract void copyValues(int from, Node target, int to, int slots);

    /** Lets go of the objects of slots that are no longer used. */
    abstract void clear(int from, int to);

    final void open(int at, int slots) {
        copy(at, this, at + slots, size - at);
        size += slots;
    }

    final void close(int at, int slots) {
        copy(at + slots, this, at, size - at - slots);
        size -= slots;
        clear(size, size + slots);
    }

    final void moveTo(Node target, int from, int to, int slots) {
        target.open(to, slots);
        copy(from, target, to, slots);
        close(from, slots);
    }

    final int compareKey(int slot, long[] key) {
        int order = 0;
        for (int word = 0; order == 0 && word < key.length; word++) {
            order = Long.compare(keys[slot * key.length + word], key[word]);
        }
        return order;
    }

    /** Returns how many entries of the tree are ahead of this node's. */
    final int ahead() {
        int ahead = 0;
        Node node = this;
        for (Branch above = parent; above != null; node = above, above = above.parent) {
            ahead += above.aheadOfChild[node.slotInParent];
        }
        return ahead;
    }

    private void copy(int from, Node target, int to, int slots) {
        int words = keys.length / SLOTS;
        System.arraycopy(keys, from * words, target.keys, to * words, slots * words);
        copyValues(from, target, to, slots);
    }

    static final class Leaf extends Node {
        final int number;
        final int[] members = new int[SLOTS];
        private @Nullable String @Nullable [] texts;

        Leaf(int words, int number) {
            super(words);
            this.number = number;
        }

        String text(int slot) {
            return texts == null ? "" : Objects.requireNonNullElse(texts[slot], "");
        }

        void setText(int slot, String text) {
            if (texts != null || !text.isEmpty()) {
                texts()[slot] = text;
            }
        }

        @Override
        int count() {
            return size;
        }

        @Override
        void copyValues(int from, Node target, int to, int slots) {
            Leaf leaf = (Leaf) target;
            System.arraycopy(members, from, leaf.members, to, slots);
            if (texts != null || leaf.texts != null) {
                System.arraycopy(texts(), from, leaf.texts(), to, slots);
            }
        }

        @Override
        void clear(int from, int to) {
            if (texts != null) {
                Arrays.fill(texts, from, to, "");
            }
        }

        private @Nullable String[] texts() {
            if (texts == null) {
                texts = new String[SLOTS];
            }
            return texts;
        }
    }

    /** A slot's key is no later than any key in its child, and no earlier than any in the child before. The first is not used. */
    static final class Branch extends Node {
        final Node[] children = new Node[SLOTS];
        /** After those for the children, it has the number of all entries. */
        final int[] aheadOfChild = new int[SLOTS + 1];

        Branch(int words) {
            super(words);
        }

        void adoptChildren() {
            for (int slot = 0; slot < size; slot++) {
                children[slot].parent = this;
                children[slot].slotInParent = slot;
                aheadOfChild[slot + 1] = aheadOfChild[slot] + children[slot].count();
            }
        }

        void takeFirstKeyOf(int slot) {
            int words = keys.length / SLOTS;
            System.arraycopy(children[slot].keys, 0, keys, slot * words, words);
        }

        @Override
        int count() {
            return aheadOfChild[size];
        }

        @Override
        void copyValues(int from, Node target, int to, int slots) {
            System.arraycopy(children, from, ((Branch) target).children, to, slots);
        }

        @Override
        void clear(int from, int to) {
            Arrays.fill(children, from, to, null);
        }
    }
}
