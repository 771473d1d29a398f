package io.leaderboard.redis.internal.script;

import io.leaderboard.internal.model.ExactCodec;
import io.leaderboard.internal.model.PackedCodec;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.Nanos;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Converts the values of one encoding to the arguments of its scripts, and reads their replies. */
public sealed interface EncodingFormat {
    int valueLength();

    void putValue(ByteBuffer to, Write write);

    /** Returns the score of the member's state at an offset of a write's reply. A state is as long as a key. */
    long[] score(byte[] reply, int offset);

    /** Returns the tie time of that state. */
    long nanos(byte[] reply, int offset);

    /** Returns the entries of a range. Its parts are separated by the byte 255, which UTF-8 text never contains. */
    List<Position> entries(byte[] range);

    /** Returns where the state that starts at an offset of a look-up's reply ends. */
    int endOfState(byte[] states, int from);

    /** Returns the position of the member whose state stands between two offsets of a look-up's reply. */
    Position found(byte[] states, int from, int end, byte[] member);

    /** Returns the position of a member from its value in a plain command's reply. */
    default Position found(Object state, byte[] member) {
        byte[] bytes = (byte[]) state;
        return found(bytes, 0, bytes.length, member);
    }

    /** Returns where the next byte 255 is, or the end. */
    static int endOfPart(byte[] range, int from) {
        int end = from;
        while (end < range.length && range[end] != (byte) 0xff) {
            end++;
        }
        return end;
    }

    record Exact(ExactCodec codec) implements EncodingFormat {
        @Override
        public int valueLength() {
            return codec.keyLength();
        }

        @Override
        public void putValue(ByteBuffer to, Write write) {
            codec.putKey(to, write.score(), write.nanos());
        }

        @Override
        public long[] score(byte[] reply, int offset) {
            return codec.score(reply, offset);
        }

        @Override
        public long nanos(byte[] reply, int offset) {
            return codec.nanos(reply, offset);
        }

        @Override
        public List<Position> entries(byte[] range) {
            List<Position> entries = new ArrayList<>();
            for (int from = 0; from < range.length; ) {
                int end = endOfPart(range, from + codec.keyLength());
                entries.add(new Position(Arrays.copyOfRange(range, from, end)));
                from = end + 1;
            }
            return entries;
        }

        @Override
        public int endOfState(byte[] states, int from) {
            return endOfPart(states, from + codec.keyLength());
        }

        @Override
        public Position found(byte[] states, int from, int end, byte[] member) {
            byte[] bytes = new byte[codec.keyLength() + member.length];
            System.arraycopy(states, from, bytes, 0, codec.keyLength());
            System.arraycopy(member, 0, bytes, codec.keyLength(), member.length);
            return new Position(bytes, end - from > codec.keyLength(), "");
        }
    }

    record Packed(PackedCodec codec) implements EncodingFormat {
        @Override
        public int valueLength() {
            return 2 * Double.BYTES;
        }

        @Override
        public void putValue(ByteBuffer to, Write write) {
            to.putDouble((double) codec.oriented(write.score()[0])).putDouble((double) Nanos.toMillis(write.nanos()));
        }

        @Override
        public long[] score(byte[] reply, int offset) {
            return codec.score(new Position(Arrays.copyOfRange(reply, offset, offset + Double.BYTES)));
        }

        @Override
        public long nanos(byte[] reply, int offset) {
            return codec.nanos(new Position(Arrays.copyOfRange(reply, offset, offset + Double.BYTES)));
        }

        @Override
        public List<Position> entries(byte[] range) {
            List<Position> entries = new ArrayList<>();
            for (int from = 0; from < range.length; ) {
                int idEnd = endOfPart(range, from);
                int end = endOfPart(range, idEnd + 1);
                entries.add(codec.at(Replies.score(range, idEnd + 1, end), Arrays.copyOfRange(range, from, idEnd)));
                from = end + 1;
            }
            return entries;
        }

        @Override
        public int endOfState(byte[] states, int from) {
            return endOfPart(states, from);
        }

        @Override
        public Position found(byte[] states, int from, int end, byte[] member) {
            return codec.at(Replies.score(states, from, end), member);
        }

        /** With RESP3, a score arrives as a number. */
        @Override
        public Position found(Object state, byte[] member) {
            return state instanceof Double composite
                    ? codec.at(composite, member)
                    : EncodingFormat.super.found(state, member);
        }
    }
}
