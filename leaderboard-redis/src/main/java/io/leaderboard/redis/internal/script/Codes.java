package io.leaderboard.redis.internal.script;

import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.MemberLog;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.MemberHash;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The numbers that scripts and their callers share. A script gets them as constants. */
public final class Codes {
    /** It is added to a write's code if the member was ranked before. */
    public static final int WAS_RANKED = 16;

    /** A write's code is its index here. Shards store these. */
    public static final List<Ack.Status> WRITE_CODES = List.of(
            Ack.Status.APPLIED,
            Ack.Status.UNCHANGED,
            Ack.Status.DUPLICATE,
            Ack.Status.BANNED,
            Ack.Status.OVERFLOW,
            Ack.Status.CLOSED,
            Ack.Status.NO_ATTEMPTS,
            Ack.Status.SUSPENDED);

    /** How a batch has ended; see {@code batch.lua}. */
    public enum Reply {
        DONE,
        NOT_OPEN,
        OUTDATED,
        AGAIN,
        OUT_OF_STEP,
        BEHIND
    }

    /** What a batch does to a table. */
    public enum Role {
        RANKING,
        WINDOW,
        TOTAL,
        ATTEMPTS
    }

    private Codes() {}

    /** Returns the number of a constant that is never stored. */
    @SuppressWarnings("EnumOrdinal")
    public static byte of(Enum<?> constant) {
        return (byte) constant.ordinal();
    }

    static Map<String, String> forScripts(ScoreCodec codec, EncodingFormat encoding) {
        Map<String, Object> all = new HashMap<>();
        Stream.<Enum<?>[]>of(Reply.values(), Role.values(), Write.Kind.values(), Query.Anchor.values())
                .flatMap(Stream::of)
                .forEach(each -> all.put(each.getDeclaringClass().getSimpleName() + "." + each, of(each)));
        WRITE_CODES.forEach(status -> all.put("Code." + status, WRITE_CODES.indexOf(status)));
        all.put("Code.WAS_RANKED", WAS_RANKED);

        ByteBuffer zero =
                ByteBuffer.wrap(codec.startOf(new long[codec.columns()]).bytes());
        int scoreBytes = codec.columns() * Long.BYTES;
        all.put(
                "Board.ZERO",
                IntStream.range(0, scoreBytes)
                        .mapToObj(at -> "\\" + Byte.toUnsignedInt(zero.get(at)))
                        .collect(Collectors.joining("", "'", "'")));
        all.put("Board.ZERO_HIGH", Integer.toUnsignedLong(zero.getInt()));
        all.put("Board.ZERO_LOW", Integer.toUnsignedLong(zero.getInt()));
        all.put("Board.SCORE_BYTES", scoreBytes);
        all.put("Board.KEY_BYTES", codec.keyLength());
        all.put("Board.VALUE_BYTES", encoding.valueLength());
        all.put("Log.MAX_ENTRIES", MemberLog.MAX_ENTRIES);
        all.put("Log.MAX_BYTES", MemberLog.MAX_BYTES);
        all.put("Board.NO_FLOOR", Table.NO_FLOOR);
        all.put("Board.MEMBERS_PER_SAMPLED", MemberHash.MEMBERS_PER_SAMPLED);
        return all.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, each -> each.getValue().toString()));
    }
}
