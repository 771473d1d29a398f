package io.leaderboard.internal.memory;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.model.Position;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A sorted set that can also find by index. It is a weight-balanced tree, and uses subtree sizes for both jobs. */
final class RankTree {
    // Only with these two whole numbers does a single or double rotation always restore the balance.
    private static final int MAX_IMBALANCE = 3;
    private static final int DOUBLE_ROTATION_RATIO = 2;

    private static final class Node {
        Position position;

        @Nullable
        Node left;

        @Nullable
        Node right;

        int size = 1;

        Node(Position position) {
            this.position = position;
        }
    }

    private final Comparator<Position> order;
    private @Nullable Node root;

    RankTree(Comparator<Position> order) {
        this.order = order;
    }

    /** Does nothing if an equal position is there. */
    void add(Position position) {
        root = add(root, position);
    }

    void remove(Position position) {
        root = remove(root, position);
    }

    int countAhead(Position position, boolean orEqual) {
        int ahead = 0;
        for (Node node = root; node != null; ) {
            int side = order.compare(position, node.position);
            if (side > 0 || (side == 0 && orEqual)) {
                ahead += size(node.left) + 1;
                node = node.right;
            } else {
                node = node.left;
            }
        }
        return ahead;
    }

    List<Position> range(int from, int to) {
        List<Position> positions = new ArrayList<>(to - from);
        collect(root, from, to, positions);
        return positions;
    }

    int size() {
        return size(root);
    }

    /** Returns null past the end. */
    @Nullable
    Position at(long index) {
        return index < size() ? range((int) index, (int) index + 1).get(0) : null;
    }

    private static void collect(@Nullable Node node, int from, int to, List<Position> into) {
        if (node == null || to <= 0 || from >= node.size) {
            return;
        }
        int index = size(node.left);
        collect(node.left, from, to, into);
        if (from <= index && index < to) {
            into.add(node.position);
        }
        collect(node.right, from - index - 1, to - index - 1, into);
    }

    private Node add(@Nullable Node node, Position position) {
        if (node == null) {
            return new Node(position);
        }
        int side = order.compare(position, node.position);
        if (side < 0) {
            node.left = add(node.left, position);
        } else if (side > 0) {
            node.right = add(node.right, position);
        }
        return balance(node);
    }

    private @Nullable Node remove(@Nullable Node node, Position position) {
        if (node == null) {
            return null;
        }
        int side = order.compare(position, node.position);
        if (side < 0) {
            node.left = remove(node.left, position);
        } else if (side > 0) {
            node.right = remove(node.right, position);
        } else if (node.left == null || node.right == null) {
            return node.left == null ? node.right : node.left;
        } else {
            Node successor = node.right;
            while (successor.left != null) {
                successor = successor.left;
            }
            node.position = successor.position;
            node.right = remove(node.right, successor.position);
        }
        return balance(node);
    }

    private static Node balance(Node node) {
        if (weight(node.right) > MAX_IMBALANCE * weight(node.left)) {
            Node right = requireNonNull(node.right);
            if (weight(right.left) >= DOUBLE_ROTATION_RATIO * weight(right.right)) {
                node.right = rotateRight(right);
            }
            return rotateLeft(node);
        }
        if (weight(node.left) > MAX_IMBALANCE * weight(node.right)) {
            Node left = requireNonNull(node.left);
            if (weight(left.right) >= DOUBLE_ROTATION_RATIO * weight(left.left)) {
                node.left = rotateLeft(left);
            }
            return rotateRight(node);
        }
        return resize(node);
    }

    private static Node rotateLeft(Node node) {
        Node top = requireNonNull(node.right);
        node.right = top.left;
        top.left = resize(node);
        return resize(top);
    }

    private static Node rotateRight(Node node) {
        Node top = requireNonNull(node.left);
        node.left = top.right;
        top.right = resize(node);
        return resize(top);
    }

    private static Node resize(Node node) {
        node.size = size(node.left) + size(node.right) + 1;
        return node;
    }

    private static long weight(@Nullable Node node) {
        return size(node) + 1L;
    }

    private static int size(@Nullable Node node) {
        return node == null ? 0 : node.size;
    }
}
