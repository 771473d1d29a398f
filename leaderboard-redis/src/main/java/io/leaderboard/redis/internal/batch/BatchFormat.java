package io.leaderboard.redis.internal.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.leaderboard.Aggregation;
import io.leaderboard.internal.model.ExactTop;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.Exclusions;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.MemberHash;
import io.leaderboard.internal.value.StoredText;
import io.leaderboard.redis.internal.loss.SeenShards;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.EncodingFormat;
import io.leaderboard.redis.internal.script.Keys;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** The arguments and the reply of {@code write.lua}. */
public final class BatchFormat {
    /** The script refuses a batch that is older than this. It keeps an idle writer's record for much longer. */
    private static final long LIFETIME_MILLIS = Duration.ofHours(1).toMillis();

    private static final int HEADER_BYTES = 8 * Double.BYTES + 4;
    private static final int TABLE_BYTES = 3 * Double.BYTES + 1;
    private static final int DIGEST_BYTES = 16;
    private static final byte[] NO_STEP = {};
    private static final byte DECAYING_SUM = 3;
    private static final int HAS_EVENT = 16;
    private static final int IS_REFUSED = 32;
    private static final int IS_BANNED = 64;
    private static final int IS_FINAL = 128;
    private static final int WAS_RANKED = 16;
    private static final List<Ack.Status> STATUS_BY_CODE = List.of(
            Ack.Status.APPLIED,
            Ack.Status.UNCHANGED,
            Ack.Status.DUPLICATE,
            Ack.Status.BANNED,
            Ack.Status.OVERFLOW,
            Ack.Status.CLOSED,
            Ack.Status.NO_ATTEMPTS,
            Ack.Status.SUSPENDED);

    private BatchFormat() {}

    static Args encode(
            Shard shard,
            Keys.OfShard keys,
            List<Write> writes,
            Exclusions exclusions,
            String writer,
            long sequence,
            long serverMillis,
            SeenShards.Expectation expected) {
        Rules rules = shard.rules();
        EncodingFormat encoding = EncodingFormat.of(shard);
        List<Table> targets = writes.get(0).targets();
        boolean scoring = writes.get(0).kind().scores();
        byte[] kinds = new byte[writes.size()];
        ByteBuffer values = ByteBuffer.allocate(scoring ? writes.size() * encoding.valueLength() : 0);
        byte[] digests = {};
        boolean onlySums = arePlainSums(rules, targets);
        long usedMillis = Write.NO_USE;
        for (int i = 0; i < kinds.length; i++) {
            Write write = writes.get(i);
            byte[] event = write.event();
            boolean refused = exclusions.refuse(write);
            boolean banned = exclusions.bans(write);
            kinds[i] = (byte) (code(write.kind())
                    + (event == null ? 0 : HAS_EVENT)
                    + (refused ? IS_REFUSED : 0)
                    + (banned ? IS_BANNED : 0)
                    + (write.loadsFinalRow() ? IS_FINAL : 0));
            usedMillis = write.clockMillis() == Write.NO_USE ? usedMillis : write.clockMillis();
            onlySums = onlySums
                    && !refused
                    && !banned
                    && write.kind() == Write.Kind.SUBMIT
                    && event == null
                    && write.score()[0] != 0;
            if (scoring) {
                encoding.putValue(values, write);
            }
            if (event != null) {
                digests = digests.length > 0 ? digests : new byte[kinds.length * DIGEST_BYTES];
                System.arraycopy(event, 0, digests, i * DIGEST_BYTES, DIGEST_BYTES);
            }
        }
        byte[] step = step(writes);
        ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES + targets.size() * TABLE_BYTES + step.length)
                .putDouble((double) expected.version())
                .putDouble((double) expected.sequence())
                .putDouble((double) sequence)
                .putDouble((double) (serverMillis + LIFETIME_MILLIS))
                .putDouble((double) rules.eventIdRetention().toMillis())
                .putDouble(rules.cap())
                .putDouble((double) mostOrdered(rules, targets))
                .putDouble((double) exclusions.version())
                .put(rules.decays() ? DECAYING_SUM : code(rules.aggregation()))
                .put((byte) ((rules.dense() ? 1 : 0) + (rules.metadata() ? 2 : 0)))
                .put((byte) (onlySums ? 1 : 0))
                .put((byte) targets.size());
        for (Table table : targets) {
            Table.Window window = table.window();
            header.putDouble((double) table.order())
                    .put(role(table))
                    .putDouble(window == null ? rules.maxAttempts() : (double) window.oldest())
                    .putDouble(window == null ? 0 : (double) window.step());
        }
        Args args = Args.on(keys, shard)
                .key(keys.tables())
                .add(encoding.zero())
                .add(writer)
                .add(header.put(step).array())
                .add(rules.exactTop() == null ? kinds : withSampled(kinds, writes))
                .add(values.array())
                .add(digests)
                .add(usedMillis == Write.NO_USE ? "" : Long.toString(usedMillis));
        targets.forEach(table ->
                args.keys(keys.table(table, rules)).add("t:" + table.name()).add("f:" + table.view()));
        writes.forEach(write -> args.add(write.member()));
        if (rules.metadata()) {
            writes.forEach(write -> args.add(write.metadata()));
        }
        return (digests.length > 0 ? args.key(keys.events()) : args).tracking(keys, shard);
    }

    public static long mostOrdered(Rules rules, List<Table> targets) {
        ExactTop exactTop = rules.exactTop();
        return exactTop == null || targets.stream().anyMatch(Table::isReopened) ? 0 : exactTop.most();
    }

    /** Appends the numbers, counted from 1, of the writes whose members are in the sample. */
    private static byte[] withSampled(byte[] kinds, List<Write> writes) {
        ByteBuffer all = ByteBuffer.allocate(2 * kinds.length).put(kinds);
        for (int i = 0; i < kinds.length; i++) {
            if (MemberHash.isSampled(writes.get(i).member())) {
                all.put((byte) (i + 1));
            }
        }
        return Arrays.copyOf(all.array(), all.position());
    }

    public static String markField(String source) {
        return "m:" + source;
    }

    public static String rejectionsField(String source) {
        return "r:" + source;
    }

    /** Reads what {@code rejections.lua} has stored. */
    public static Map<Long, Ack.Status> rejections(byte[] stored) {
        Map<Long, Ack.Status> rejections = new HashMap<>();
        for (ByteBuffer rest = ByteBuffer.wrap(stored); rest.hasRemaining(); ) {
            int code = rest.remaining() > Double.BYTES ? rest.get(rest.position() + Double.BYTES) : -1;
            if (code <= STATUS_BY_CODE.indexOf(Ack.Status.DUPLICATE) || code >= STATUS_BY_CODE.size()) {
                throw StoredText.damaged(
                        "list of rejected records", HexFormat.of().formatHex(stored), null);
            }
            rejections.put((long) rest.getDouble(), STATUS_BY_CODE.get(rest.get()));
        }
        return rejections;
    }

    /**
     * Returns the end of the header. For writes from a log, that is the mark's field, its old value and its new value,
     * each followed by a zero byte; then the position up to which rejections are reported, and each write's position.
     */
    private static byte[] step(List<Write> writes) {
        Write.Step first = writes.get(0).step();
        Write.Step last = writes.get(writes.size() - 1).step();
        if (first == null || last == null) {
            return NO_STEP;
        }
        byte[] mark = (markField(first.source()) + '\0' + first.from() + '\0' + last.to() + '\0').getBytes(UTF_8);
        ByteBuffer step = ByteBuffer.allocate(mark.length + (1 + writes.size()) * Double.BYTES)
                .put(mark)
                .putDouble((double) first.reported());
        writes.forEach(
                write -> step.putDouble((double) requireNonNull(write.step()).to()));
        return step.array();
    }

    /** Whether {@code sums.lua} can add to these tables. */
    private static boolean arePlainSums(Rules rules, List<Table> targets) {
        return rules.aggregation() == Aggregation.SUM
                && rules.codec().columns() == 1
                && !rules.dense()
                && !rules.metadata()
                && rules.cap() == 0
                && !rules.tracked()
                && targets.stream().allMatch(table -> role(table) == 0);
    }

    static List<Ack> decode(Shard shard, byte[] reply, int writes) {
        EncodingFormat encoding = EncodingFormat.of(shard);
        List<Ack> acks = new ArrayList<>(writes);
        int stateAt = writes;
        for (int i = 0; i < writes; i++) {
            long[] previous = null;
            if (reply[i] >= WAS_RANKED) {
                previous = encoding.score(reply, stateAt);
                stateAt += shard.rules().codec().keyLength();
            }
            acks.add(new Ack(STATUS_BY_CODE.get(reply[i] % WAS_RANKED), previous, null));
        }
        return acks;
    }

    private static byte role(Table table) {
        return switch (table.role()) {
            case RANKING, READ_FROM_PRIMARY -> (byte) (table.window() == null ? 0 : 1);
            case TOTAL -> 2;
            case ATTEMPTS -> 3;
        };
    }

    private static int code(Write.Kind kind) {
        return switch (kind) {
            case SUBMIT -> 0;
            case SET -> 1;
            case PUT -> 2;
            case PUT_ZEROS -> 3;
            case PUT_IF_ABSENT -> 4;
            case COPY -> 5;
            case MERGE -> 6;
            case REMOVE -> 7;
            case BAN -> 8;
            case UNBAN -> 9;
            case EVICT -> 10;
            case ERASE -> 11;
            case SUSPEND -> 12;
            case REINSTATE -> 13;
        };
    }

    private static byte code(Aggregation aggregation) {
        return switch (aggregation) {
            case SUM -> 0;
            case BEST -> 1;
            case LATEST -> 2;
        };
    }
}
