package io.leaderboard.internal.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.internal.model.period.Table;
import java.io.ByteArrayOutputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The bytes that an entry of a log begins with, in a store and in a backup. Each adds the edition and the earlier rows in its own way. */
public final class LogEntryFormat {
    private static final List<Write.Kind> KINDS =
            List.of(Write.Kind.SUBMIT, Write.Kind.SET, Write.Kind.PUT, Write.Kind.PUT_IF_ABSENT, Write.Kind.REMOVE);
    private static final List<Table.Role> ROLES = List.of(Table.Role.RANKING, Table.Role.TOTAL, Table.Role.ATTEMPTS);

    private LogEntryFormat() {}

    public static byte[] write(LogEntry entry) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(entry.bytes());
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            // Scripts read this number, and they have only doubles.
            out.writeDouble((double) entry.receivedMillis());
            out.writeByte(KINDS.indexOf(entry.kind()));
            write(out, entry.revoked() ? new long[] {entry.revokedMillis()} : new long[0]);
            out.writeLong(entry.nanos());
            write(out, entry.id());
            write(out, entry.metadata());
            write(out, entry.values());
            write(out, entry.score());
            out.writeByte(entry.targets().size());
            for (LogEntry.Target target : entry.targets()) {
                Table.Window window = target.window();
                write(out, target.table());
                out.writeByte(Math.max(0, ROLES.indexOf(target.role())));
                write(out, window == null ? new long[0] : new long[] {window.oldest(), window.step()});
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public static LogEntry read(ByteBuffer in) {
        long received = (long) in.getDouble();
        Write.Kind kind = KINDS.get(in.get());
        long revoked = Arrays.stream(numbers(in)).findAny().orElse(LogEntry.STANDING);
        long nanos = in.getLong();
        String id = text(in);
        String metadata = text(in);
        long[] values = numbers(in);
        long[] score = numbers(in);
        List<LogEntry.Target> targets =
                Stream.generate(() -> target(in)).limit(in.get()).toList();
        return new LogEntry(kind, id, values, score, nanos, metadata, received, revoked, targets, 0, Map.of());
    }

    private static LogEntry.Target target(ByteBuffer in) {
        String table = text(in);
        Table.Role role = ROLES.get(in.get());
        long[] window = numbers(in);
        return new LogEntry.Target(table, role, window.length == 0 ? null : new Table.Window(window[0], window[1]));
    }

    private static void write(DataOutput out, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeShort(bytes.length);
        out.write(bytes);
    }

    private static String text(ByteBuffer in) {
        byte[] bytes = new byte[in.getShort()];
        in.get(bytes);
        return new String(bytes, UTF_8);
    }

    private static void write(DataOutput out, long[] numbers) throws IOException {
        out.writeByte(numbers.length);
        for (long number : numbers) {
            out.writeLong(number);
        }
    }

    private static long[] numbers(ByteBuffer in) {
        long[] numbers = new long[in.get()];
        Arrays.setAll(numbers, any -> in.getLong());
        return numbers;
    }
}
