package io.leaderboard.redis.internal.batch;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.Exclusions;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.StoredText;
import io.leaderboard.redis.internal.loss.SeenShards;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Codes;
import io.leaderboard.redis.internal.script.Feature;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.LogFormat;
import io.leaderboard.redis.internal.script.Script;
import io.leaderboard.redis.internal.script.TableFormat;
import io.leaderboard.redis.internal.script.Template;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Chooses the script for a batch of writes, and knows its arguments and its reply; see {@code batch.lua}. */
public final class WriteFormat {
    /** The script refuses a batch that is older than this. It keeps an idle writer's record for much longer. */
    private static final long LIFETIME_MILLIS = Duration.ofHours(1).toMillis();

    private static final byte[] NONE = {};

    private final Shard shard;
    private final List<Write> writes;
    private final Write first;
    private final TableFormat tables;
    private final Set<Feature> features;

    WriteFormat(Shard shard, List<Write> writes) {
        this.shard = shard;
        this.writes = writes;
        first = writes.get(0);
        tables = TableFormat.of(shard);
        features = tables.featuresFor(first.targets());
        addIf(Feature.CORRECTION, corrects(first.kind()));
        addIf(Feature.FINAL, first.loadsFinalRow());
        addIf(Feature.LOG, first.step() != null);
        for (Write write : writes) {
            addIf(Feature.EVENTS, write.event() != null);
            addIf(Feature.SUBMISSIONS, shard.rules().logKept() != null && (write.isLogged() || write.sealsLog()));
        }
    }

    /** Returns whether one script takes both kinds. */
    static boolean shareScript(Write.Kind one, Write.Kind other) {
        return templateOf(one).equals(templateOf(other)) && corrects(one) == corrects(other);
    }

    private static Template templateOf(Write.Kind kind) {
        if (kind == Write.Kind.REWRITE) {
            return Template.REWRITE;
        }
        return kind.loads() ? Template.MERGE : kind.scores() ? Template.WRITE : Template.MODERATE;
    }

    private static boolean corrects(Write.Kind kind) {
        return kind.scores() && !kind.loads() && kind != Write.Kind.SUBMIT;
    }

    private void addIf(Feature feature, boolean isUsed) {
        if (isUsed) {
            features.add(feature);
        }
    }

    Script script() {
        return tables.script(templateOf(first.kind()), features);
    }

    Args encode(
            Keys keys,
            Exclusions exclusions,
            String writer,
            long sequence,
            long serverMillis,
            SeenShards.Expectation expected) {
        Members members = new Members(writes, tables.has(Feature.TOP));
        Keys.OfShard own = keys.of(shard.id());
        Args args = Args.on(own, shard)
                .key(own.tables())
                .add(writer)
                .add(header(
                        sequence,
                        serverMillis + LIFETIME_MILLIS,
                        expected.version(),
                        expected.sequence(),
                        exclusions.version(),
                        (first.rewrite() == null
                                        ? shard.rules().eventIdRetention()
                                        : shard.rules().retentionOfRevoked())
                                .toMillis(),
                        members.ids.size(),
                        first.targets().size(),
                        tables.limit(first.targets()),
                        members.sampled));

        boolean scores = first.kind().scores();
        byte[] list = new byte[3 * writes.size()];
        ByteBuffer values =
                ByteBuffer.allocate(scores ? writes.size() * tables.encoding().valueLength() : 0);
        long usedMillis = Write.NO_USE;
        for (int i = 0; i < writes.size(); i++) {
            Write write = writes.get(i);
            list[i] = (byte) Codes.WRITE_CODES.indexOf(verdict(write, exclusions));
            list[writes.size() + i] = members.numbers[i];
            list[2 * writes.size() + i] = Codes.of(write.kind());
            usedMillis = write.clockMillis() == Write.NO_USE ? usedMillis : write.clockMillis();
            if (scores) {
                tables.encoding().putValue(values, write);
            }
        }
        args.add(list).add(values.array());
        for (Table table : first.targets()) {
            args.keys(tables.keys(own, table)).add("t:" + table.name()).add("f:" + table.view());
        }
        args.addJoined(members.ids);

        Write.Step step = first.step();
        if (step != null) {
            ByteBuffer positions =
                    ByteBuffer.allocate((1 + writes.size()) * Double.BYTES).putDouble((double) step.reported());
            writes.forEach(write ->
                    positions.putDouble((double) requireNonNull(write.step()).to()));
            args.add(step.source()).add(step.from()).add(positions.array());
        }
        if (features.contains(Feature.SUBMISSIONS)) {
            writes.forEach(write -> args.add(LogFormat.note(write)));
            args.keys(own.logs());
        } else if (first.rewrite() != null) {
            writes.forEach(write -> args.add(new LogFormat(shard.rules().codec()).rewrite(write)));
            args.keys(own.logs());
        }
        if (scores && tables.has(Feature.METADATA)) {
            writes.forEach(write -> args.add(write.metadata()));
        }
        if (features.contains(Feature.EVENTS)) {
            writes.forEach(write -> args.add(Objects.requireNonNullElse(write.event(), NONE)));
            args.key(own.events());
        }
        return withFields(args, usedMillis, exclusions.version()).tracking(own, shard);
    }

    private byte[] header(long... numbers) {
        ByteBuffer header = ByteBuffer.allocate(
                numbers.length * Double.BYTES + first.targets().size() * (3 * Double.BYTES + 1));
        for (long number : numbers) {
            header.putDouble((double) number);
        }
        for (Table table : first.targets()) {
            Table.Window window = table.window();
            header.putDouble((double) table.order())
                    .put(Codes.of(roleOf(table)))
                    .putDouble(window == null ? shard.rules().maxAttempts() : (double) window.oldest())
                    .putDouble(window == null ? 0 : (double) window.step());
        }
        return header.array();
    }

    /** Adds the fields of the state that the batch sets. The script has refused it if the shard knows later exclusions. */
    private Args withFields(Args args, long usedMillis, long exclusions) {
        Write.Step last = writes.get(writes.size() - 1).step();
        if (last != null) {
            args.add(markField(last.source())).add(last.to());
        }
        if (exclusions > 0) {
            args.add("suspensions").add(exclusions);
        }
        return usedMillis == Write.NO_USE ? args : args.add("written").add(usedMillis);
    }

    /** Returns what the exclusions say of a write. The script takes {@code APPLIED} for no objection. */
    private static Ack.Status verdict(Write write, Exclusions exclusions) {
        boolean refused = exclusions.refuse(write);
        if (exclusions.bans(write) && (write.kind().scores() || !refused)) {
            return Ack.Status.BANNED;
        }
        return refused ? Ack.Status.SUSPENDED : Ack.Status.APPLIED;
    }

    private static Codes.Role roleOf(Table table) {
        return switch (table.role()) {
            case RANKING, READ_FROM_PRIMARY -> table.window() == null ? Codes.Role.RANKING : Codes.Role.WINDOW;
            case TOTAL -> Codes.Role.TOTAL;
            case ATTEMPTS -> Codes.Role.ATTEMPTS;
        };
    }

    List<Ack> decode(byte[] reply) {
        List<Ack> acks = new ArrayList<>(writes.size());
        for (int i = 0, stateAt = writes.size(); i < writes.size(); i++) {
            long[] previous = null;
            long nanos = 0;
            if (reply[i] >= Codes.WAS_RANKED) {
                previous = tables.encoding().score(reply, stateAt);
                nanos = tables.encoding().nanos(reply, stateAt);
                stateAt += shard.rules().codec().keyLength();
            }
            acks.add(new Ack(Codes.WRITE_CODES.get(reply[i] % Codes.WAS_RANKED), previous, nanos, null));
        }
        return acks;
    }

    public static String markField(String source) {
        return "m:" + source;
    }

    public static String rejectionsField(String source) {
        return "r:" + source;
    }

    /** Reads what {@code marks.lua} has stored. */
    public static Map<Long, Ack.Status> rejections(byte[] stored) {
        Map<Long, Ack.Status> rejections = new HashMap<>();
        for (ByteBuffer rest = ByteBuffer.wrap(stored); rest.hasRemaining(); ) {
            int code = rest.remaining() > Double.BYTES ? rest.get(rest.position() + Double.BYTES) : -1;
            if (code <= Codes.WRITE_CODES.indexOf(Ack.Status.DUPLICATE) || code >= Codes.WRITE_CODES.size()) {
                throw StoredText.damaged(
                        "list of rejected records", HexFormat.of().formatHex(stored), null);
            }
            rejections.put((long) rest.getDouble(), Codes.WRITE_CODES.get(rest.get()));
        }
        return rejections;
    }
}
