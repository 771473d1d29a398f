package io.leaderboard.internal.engine.read;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Positions in order, with bounds on how many members are ahead of anything between two of them. Gap i is what lies behind
 * position i − 1, up to and including position i. Both bounds rise from gap to gap, and so does their middle.
 */
final class LandmarkTable {
    /**
     * One position of one shard.
     *
     * @param ahead how many of the shard's members are ahead of it
     * @param weight how many members it stands for
     */
    record Landmark(Position position, long ahead, int weight) {}

    /** By how much the bounds rise behind a position. */
    private record Rise(Position position, long low, long high) {}

    private final Position[] positions;
    private final long[] low;
    private final long[] high;

    private LandmarkTable(Position[] positions, long[] low, long[] high) {
        this.positions = positions;
        this.low = low;
        this.high = high;
    }

    /**
     * Merges the shards' landmarks, and keeps only as many as a margin of this share needs. So the table's size does not
     * depend on the number of shards.
     */
    static LandmarkTable merge(List<List<Landmark>> shards, List<Long> sizes, double share, ScoreCodec codec) {
        List<Rise> rises = new ArrayList<>();
        long most = 0;
        for (int shard = 0; shard < shards.size(); shard++) {
            most += addRises(shards.get(shard), sizes.get(shard), codec, rises);
        }
        rises.sort(Comparator.comparing(Rise::position, codec));

        List<Position> kept = new ArrayList<>();
        long[] low = new long[rises.size() + 1];
        long[] high = new long[low.length];
        long least = 0;
        high[0] = most;
        for (Rise rise : rises) {
            least += rise.low;
            most += rise.high;
            long start = low[kept.size()];
            if ((double) halfOf(most - start) > share * (double) (start + 1)) {
                kept.add(rise.position);
                low[kept.size()] = least;
            }
            high[kept.size()] = Math.max(least, most);
        }
        return new LandmarkTable(
                kept.toArray(Position[]::new),
                Arrays.copyOf(low, kept.size() + 1),
                Arrays.copyOf(high, kept.size() + 1));
    }

    /**
     * Returns the most members that can be ahead of the shard's first landmark. Writes between the calls that read the
     * landmarks can leave them out of order, so positions and counts are sorted apart.
     */
    private static long addRises(List<Landmark> landmarks, long size, ScoreCodec codec, List<Rise> rises) {
        List<Position> positions =
                landmarks.stream().map(Landmark::position).sorted(codec).toList();
        long[] ahead = landmarks.stream().mapToLong(Landmark::ahead).sorted().toArray();
        long[] through = landmarks.stream()
                .mapToLong(landmark -> landmark.ahead + landmark.weight)
                .sorted()
                .toArray();
        for (int i = 0; i < ahead.length; i++) {
            long next = i + 1 < ahead.length ? ahead[i + 1] : Math.max(size, through[i]);
            rises.add(new Rise(positions.get(i), through[i] - (i == 0 ? 0 : through[i - 1]), next - ahead[i]));
        }
        return ahead.length == 0 ? size : ahead[0];
    }

    int gapOf(Position position, ScoreCodec codec) {
        int from = 0;
        int to = positions.length;
        while (from < to) {
            int middle = (from + to) >>> 1;
            if (codec.compare(positions[middle], position) < 0) {
                from = middle + 1;
            } else {
                to = middle;
            }
        }
        return from;
    }

    long low(int gap) {
        return low[gap];
    }

    long high(int gap) {
        return high[gap];
    }

    long middle(int gap) {
        return (low[gap] + high[gap]) / 2;
    }

    long margin(int gap) {
        return halfOf(high[gap] - low[gap]);
    }

    int size() {
        return positions.length;
    }

    void write(DataOutputStream out) throws IOException {
        out.writeInt(positions.length);
        for (Position position : positions) {
            writeBytes(out, position.bytes());
        }
        for (int gap = 0; gap < low.length; gap++) {
            out.writeLong(low[gap]);
            out.writeLong(high[gap]);
        }
    }

    static LandmarkTable read(DataInputStream in, ScoreCodec codec) throws IOException {
        int count = in.readInt();
        if (count < 0 || count > in.available()) {
            throw new IOException("it has fewer landmarks than it says");
        }
        Position[] positions = new Position[count];
        for (int i = 0; i < count; i++) {
            positions[i] = position(in.readNBytes(in.readUnsignedShort()), codec);
        }
        long[] low = new long[count + 1];
        long[] high = new long[count + 1];
        for (int gap = 0; gap <= count; gap++) {
            low[gap] = in.readLong();
            high[gap] = in.readLong();
        }
        return new LandmarkTable(positions, low, high);
    }

    static void writeBytes(DataOutputStream out, byte[] bytes) throws IOException {
        out.writeShort(bytes.length);
        out.write(bytes);
    }

    static Position position(byte[] bytes, ScoreCodec codec) throws IOException {
        if (!codec.isPosition(bytes)) {
            throw new IOException("a landmark is out of range");
        }
        return new Position(bytes);
    }

    private static long halfOf(long width) {
        return (width + 1) / 2;
    }
}
