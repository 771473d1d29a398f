package io.leaderboard.internal.maintenance.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.model.Revision;
import io.leaderboard.internal.model.period.SeasonList;
import io.leaderboard.internal.model.period.Span;
import io.leaderboard.internal.spi.Exported;
import io.leaderboard.internal.spi.LogEntry;
import io.leaderboard.internal.spi.LogEntryFormat;
import io.leaderboard.internal.spi.MemberLog;
import io.leaderboard.internal.spi.Place;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.spi.TableRow;
import io.leaderboard.internal.spi.shared.Seats;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The bytes of each item in a backup, which docs/internals/storage.md describes. */
final class ItemFormat {
    private static final int END = 0;
    private static final int HEADER = 1;
    private static final int SECTION = 2;
    private static final int ENTRY = 3;
    private static final int ROWS = 4;
    private static final int NUMBERS = 5;
    private static final int AGAIN = 6;
    private static final int COHORT = 7;
    private static final int LOGS = 8;
    private static final int MEMBERSHIPS = 9;

    private interface Writer<T> {
        void write(T value) throws IOException;
    }

    private interface Reader<T> {
        T read() throws IOException;
    }

    private ItemFormat() {}

    static void writeEnd(DataOutput out) throws IOException {
        out.writeByte(END);
    }

    static void write(DataOutput out, Item item) throws IOException {
        if (item instanceof Header header) {
            out.writeByte(HEADER);
            texts(out, header.id(), header.board(), header.definition().text());
            texts(out, header.revision().text(), header.began().toString());
            list(out, header.seasons().seasons(), season -> write(out, season));
        } else if (item instanceof Item.Section section) {
            out.writeByte(SECTION);
            texts(out, section.partition());
        } else if (item instanceof Item.Entry entry) {
            out.writeByte(ENTRY);
            texts(out, nameOf(entry.kind()), entry.key(), entry.value());
        } else if (item instanceof Item.Rows rows) {
            out.writeByte(ROWS);
            texts(out, rows.table());
            out.writeBoolean(rows.isFinal());
            list(out, rows.rows(), row -> write(out, row));
        } else if (item instanceof Item.Numbers numbers) {
            out.writeByte(NUMBERS);
            texts(out, nameOf(numbers.kind()), numbers.table());
            out.writeInt(numbers.shard());
            out.writeInt(numbers.shards());
            list(out, numbers.entries(), entry -> {
                bytes(out, entry.key());
                out.writeLong(entry.number());
            });
        } else if (item instanceof Item.Again again) {
            out.writeByte(AGAIN);
            texts(out, again.table());
            list(out, again.members(), member -> bytes(out, member));
        } else if (item instanceof Item.Memberships memberships) {
            out.writeByte(MEMBERSHIPS);
            list(out, memberships.records(), record -> texts(out, record.getKey(), record.getValue()));
        } else if (item instanceof Item.Logs logs) {
            out.writeByte(LOGS);
            list(out, logs.logs(), log -> write(out, log));
        } else {
            Item.Cohort cohort = (Item.Cohort) item;
            out.writeByte(COHORT);
            out.writeLong(cohort.period());
            out.writeInt(cohort.seat().tier());
            out.writeInt(cohort.seat().cohort());
            out.writeLong(cohort.taken());
            list(out, cohort.members(), member -> texts(out, member));
        }
    }

    /** Returns nothing at the end. Throws {@code IllegalArgumentException} for what this version does not know. */
    static Optional<Item> read(DataInput in) throws IOException {
        int type = in.readUnsignedByte();
        Item item = switch (type) {
            case END -> null;
            case HEADER -> header(in);
            case SECTION -> new Item.Section(text(in));
            case ENTRY -> new Item.Entry(kindNamed(text(in)), text(in), text(in));
            case ROWS -> new Item.Rows(text(in), in.readBoolean(), list(in, () -> row(in)));
            case NUMBERS ->
                new Item.Numbers(
                        kindNamed(text(in)),
                        text(in),
                        in.readInt(),
                        in.readInt(),
                        list(in, () -> new Exported.Entry(bytes(in), in.readLong())));
            case AGAIN -> new Item.Again(text(in), list(in, () -> bytes(in)));
            case MEMBERSHIPS -> new Item.Memberships(list(in, () -> Map.entry(text(in), text(in))));
            case LOGS -> new Item.Logs(list(in, () -> log(in)));
            case COHORT ->
                new Item.Cohort(
                        in.readLong(),
                        new Seats.Seat(in.readInt(), in.readInt()),
                        in.readLong(),
                        list(in, () -> text(in)));
            default -> throw new IllegalArgumentException("an item of the type " + type);
        };
        return Optional.ofNullable(item);
    }

    private static Header header(DataInput in) throws IOException {
        String id = text(in);
        String board = text(in);
        String settings = text(in);
        Map<String, String> stored = Definition.settings(settings + text(in));
        Definition definition = Definition.parse(stored);
        if (!definition.text().equals(settings)) {
            throw new IllegalArgumentException("the settings " + settings);
        }
        Instant began = Instant.parse(text(in));
        List<Span> seasons = list(in, () -> new Span(text(in), Instant.parse(text(in)), Instant.parse(text(in)), true));
        return new Header(id, board, definition, Revision.parse(stored), new SeasonList(seasons), began);
    }

    private static void write(DataOutput out, Span season) throws IOException {
        texts(out, season.id(), season.start().toString(), season.end().toString());
    }

    private static void write(DataOutput out, MemberLog log) throws IOException {
        bytes(out, log.member());
        list(out, log.entries(), entry -> {
            bytes(out, LogEntryFormat.write(entry));
            out.writeLong(entry.edition());
            list(out, List.copyOf(entry.before().entrySet()), row -> {
                texts(out, row.getKey());
                write(out, row.getValue());
            });
        });
        out.writeInt(log.sealed());
    }

    private static MemberLog log(DataInput in) throws IOException {
        Reader<LogEntry> entry = () -> LogEntryFormat.read(ByteBuffer.wrap(bytes(in)))
                .inEdition(in.readLong())
                .withBefore(list(in, () -> Map.entry(text(in), row(in))).stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
        return new MemberLog(bytes(in), list(in, entry), in.readInt(), new byte[0]);
    }

    private static void write(DataOutput out, TableRow row) throws IOException {
        bytes(out, row.member());
        write(out, row.sum());
        texts(out, row.metadata());
        list(out, row.steps(), step -> {
            out.writeLong(step.start());
            write(out, step.sum());
        });
    }

    private static TableRow row(DataInput in) throws IOException {
        return new TableRow(bytes(in), sum(in), text(in), list(in, () -> new TableRow.Step(in.readLong(), sum(in))));
    }

    private static void write(DataOutput out, TableRow.Sum sum) throws IOException {
        out.writeByte(sum.score().length);
        for (long column : sum.score()) {
            out.writeLong(column);
        }
        out.writeLong(sum.nanos());
        out.writeBoolean(sum.onlyZeros());
    }

    private static TableRow.Sum sum(DataInput in) throws IOException {
        long[] score = new long[in.readUnsignedByte()];
        for (int column = 0; column < score.length; column++) {
            score[column] = in.readLong();
        }
        return new TableRow.Sum(score, in.readLong(), in.readBoolean());
    }

    /** A kind goes by the first name that it has in the store, which is a stored format already. */
    private static String nameOf(StoredKind kind) {
        return kind.place() instanceof Place.InShard own
                ? Stream.of(own.tableKeys(), own.keys(), own.fields())
                        .flatMap(List::stream)
                        .findFirst()
                        .orElseThrow()
                : kind.place() instanceof Place.InLedger records ? records.name() : "";
    }

    private static StoredKind kindNamed(String name) {
        return Stream.of(StoredKind.values())
                .filter(kind ->
                        Export.Purpose.BACKUP.takes(kind) && nameOf(kind).equals(name))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("data of the kind '" + name + "'"));
    }

    private static <T> void list(DataOutput out, List<T> values, Writer<T> writer) throws IOException {
        out.writeInt(values.size());
        for (T value : values) {
            writer.write(value);
        }
    }

    private static <T> List<T> list(DataInput in, Reader<T> reader) throws IOException {
        List<T> values = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            values.add(reader.read());
        }
        return values;
    }

    private static void texts(DataOutput out, String... texts) throws IOException {
        for (String text : texts) {
            bytes(out, text.getBytes(UTF_8));
        }
    }

    private static String text(DataInput in) throws IOException {
        return new String(bytes(in), UTF_8);
    }

    private static void bytes(DataOutput out, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static byte[] bytes(DataInput in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return bytes;
    }
}
