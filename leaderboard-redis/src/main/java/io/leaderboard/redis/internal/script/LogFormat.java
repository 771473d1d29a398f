package io.leaderboard.redis.internal.script;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.LogEntry;
import io.leaderboard.internal.spi.LogEntryFormat;
import io.leaderboard.internal.spi.MemberLog;
import io.leaderboard.internal.spi.TableRow;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.StoredText;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** The bytes of logs of submissions, as {@code logging.lua}, {@code logs.lua} and {@code rewrite.lua} take and give them. */
public record LogFormat(RowFormat rows) {
    public LogFormat(ScoreCodec codec) {
        this(new RowFormat(codec));
    }

    /** Returns what a write brings to its member's log: how its entry begins, one byte if it seals the log, or nothing. */
    public static byte[] note(Write write) {
        return write.isLogged() ? LogEntryFormat.write(LogEntry.of(write)) : new byte[write.sealsLog() ? 1 : 0];
    }

    /** Reads a member's log from its part of a reply. */
    public MemberLog log(byte[] member, List<?> reply) {
        List<LogEntry> entries = Replies.list(reply, 2).stream()
                .map(stored -> entry(member, (byte[]) stored))
                .toList();
        return new MemberLog(member, entries, (int) Replies.number(reply, 1), Replies.bytes(reply, 0));
    }

    public byte[] rewrite(Write write) {
        Write.Rewrite rewrite = requireNonNull(write.rewrite());
        MemberLog log = rewrite.log();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        append(bytes, log.stamp());
        appendNumber(bytes, log.sealed());
        for (Table table : write.targets()) {
            if (table.role() != Table.Role.ATTEMPTS) {
                append(bytes, rows.bytes(rewrite.expected().get(table.name()), false));
                append(bytes, rows.bytes(rewrite.rows().get(table.name()), table.window() != null));
            }
        }
        log.entries().forEach(entry -> append(bytes, bytes(entry)));
        return bytes.toByteArray();
    }

    private byte[] bytes(LogEntry entry) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.writeBytes(LogEntryFormat.write(entry));
        bytes.writeBytes(ByteBuffer.allocate(Double.BYTES)
                .putDouble((double) entry.edition())
                .array());
        entry.rankings()
                .forEach(target ->
                        append(bytes, rows.bytes(entry.before().get(target.table()), target.window() != null)));
        return bytes.toByteArray();
    }

    private LogEntry entry(byte[] member, byte[] stored) {
        try {
            ByteBuffer rest = ByteBuffer.wrap(stored);
            LogEntry entry = LogEntryFormat.read(rest).inEdition((long) rest.getDouble());
            Map<String, TableRow> before = new HashMap<>();
            for (LogEntry.Target target : entry.rankings()) {
                byte[] row = RowFormat.take(rest, rest.getInt());
                if (row.length > 0) {
                    before.put(target.table(), rows.row(member, row));
                }
            }
            return entry.withBefore(before);
        } catch (RuntimeException e) {
            throw StoredText.damaged("entry of a log", HexFormat.of().formatHex(stored), e);
        }
    }

    private static void append(ByteArrayOutputStream to, byte[] bytes) {
        appendNumber(to, bytes.length);
        to.writeBytes(bytes);
    }

    private static void appendNumber(ByteArrayOutputStream to, int number) {
        to.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(number).array());
    }
}
