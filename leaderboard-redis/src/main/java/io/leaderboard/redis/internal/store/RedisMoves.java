package io.leaderboard.redis.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Exported;
import io.leaderboard.internal.spi.Part;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardMoves;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.MemberHash;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.RowFormat;
import io.leaderboard.redis.internal.script.Script;
import io.leaderboard.redis.internal.script.Scripts;
import io.leaderboard.redis.internal.script.TableFormat;
import io.leaderboard.redis.internal.script.Template;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Copies a shard's parts to new shards, one script call for each step. */
record RedisMoves(Scripts scripts, Keys keys) implements ShardMoves {
    private static final String MOVED = "moved";
    private static final byte SEPARATOR = (byte) 0xff;

    @Override
    public CompletableFuture<Void> revise(Shard shard, boolean keepChanges) {
        Args args = Args.on(keys, shard).key(keys.of(shard.id()).changed());
        return scripts.perform(Script.REVISE, args.add(keepChanges ? "keep" : ""));
    }

    @Override
    public CompletableFuture<Optional<Round>> nextRound(Shard parent, String token, boolean sealed) {
        Args args = onChanged(parent, "list").add(token).add(sealed ? "sealed" : "");
        return scripts.change(Script.CHANGED, args).thenApply(reply -> {
            if (reply.isEmpty() || Replies.text(reply, 0).equals(MOVED)) {
                return Optional.empty();
            }
            List<?> entries = Replies.list(reply, 4);
            List<Change> changes = new ArrayList<>();
            for (int i = 0; i < entries.size(); i += 2) {
                changes.add(change(Replies.bytes(entries, i), (long) Replies.score(entries, i + 1)));
            }
            List<String> inherited = new ArrayList<>(List.of(Replies.text(reply, 0)));
            List<?> fields = Replies.list(reply, 5);
            for (int i = 0; i < fields.size(); i++) {
                inherited.add(Replies.optionalText(fields, i).orElse(""));
            }
            long number = Replies.number(reply, 2);
            long backlog = Replies.number(reply, 3);
            return Optional.of(new Round(Replies.text(reply, 1), number, sealed, changes, backlog, inherited));
        });
    }

    @Override
    public CompletableFuture<Void> noteWhole(Shard parent, List<String> parts) {
        return scripts.perform(Script.CHANGED, onChanged(parent, "note").addAll(parts));
    }

    @Override
    public CompletableFuture<Void> clear(Shard parent, Round round) {
        Args args = onChanged(parent, "clear").add(round.number());
        for (Change change : round.changes()) {
            byte[] part = change.part().getBytes(UTF_8);
            ByteBuffer entry = ByteBuffer.allocate(part.length + 1 + change.key().length);
            args.add(entry.put(part).put(SEPARATOR).put(change.key()).array());
        }
        return scripts.perform(Script.CHANGED, args);
    }

    @Override
    public CompletableFuture<Rows> read(Shard parent, Part part, List<byte[]> wanted, String cursor) {
        return ask(parent, part, wanted, cursor)
                .thenApply(reply -> new Rows(rowsIn(reply), Replies.text(reply, 1), Replies.number(reply, 0)));
    }

    @Override
    public CompletableFuture<Exported> export(Shard shard, Part part, List<byte[]> wanted, String cursor) {
        RowFormat format = new RowFormat(shard.rules().codec());
        return ask(shard, part, wanted, cursor).thenApply(reply -> {
            List<Exported.Entry> entries = new ArrayList<>();
            for (Row row : rowsIn(reply)) {
                byte[] value = (byte[]) requireNonNull(row.value());
                if (value.length == 0) {
                    continue;
                }
                if (part.isRanking()) {
                    entries.add(new Exported.Entry(format.row(row.key(), value)));
                } else if (part.equals(Part.SUSPENDED)) {
                    entries.addAll(format.left(row.key(), value));
                } else {
                    long number = (long) Replies.score(List.of(value), 0)
                            - (part.equals(Part.EVENTS) ? Replies.number(reply, 6) : 0);
                    if (number > 0 || part.equals(Part.LOGGED_MEMBERS)) {
                        entries.add(new Exported.Entry(row.key(), number));
                    }
                }
            }
            long edition = Replies.number(reply, 0);
            boolean fromStart = Replies.number(reply, 5) == 1;
            return new Exported(entries, Replies.text(reply, 1), edition, Replies.number(reply, 4), fromStart);
        });
    }

    @Override
    public CompletableFuture<Boolean> put(
            Shard shard, Part part, List<Exported.Entry> entries, Write.@Nullable Step once) {
        Keys.OfShard own = keys.of(shard.id());
        Args args = Args.on(own, shard)
                .key(own.tables())
                .key(keyOf(own, part))
                .tracking(own, shard)
                .add(part.name())
                .add(fieldPrefix(part))
                .add(once == null ? "" : once.source())
                .add(once == null ? 0 : once.to());
        entries.forEach(entry -> args.add(entry.key()).add(entry.number()));
        return load(Script.PUT_VALUES, args);
    }

    private static List<Row> rowsIn(List<Object> reply) {
        List<?> found = Replies.list(reply, 2);
        return IntStream.range(0, found.size())
                .mapToObj(i -> new Row(Replies.bytes(found, i), Replies.bytes(Replies.list(reply, 3), i)))
                .toList();
    }

    private CompletableFuture<List<Object>> ask(Shard parent, Part part, List<byte[]> wanted, String cursor) {
        Keys.OfShard own = keys.of(parent.id());
        Args args = Args.on(own, parent);
        if (part.isRanking()) {
            args.key(own.partOf(part.name(), parent.rules().codec().needsIndex() ? "index" : "ranks"))
                    .key(own.partOf(part.name(), "metadata"))
                    .add(part.name());
            if (part.isWindow()) {
                args.key(own.partOf(part.name(), "steps")).key(own.partOf(part.name(), "due"));
            }
        } else {
            args.key(keyOf(own, part)).add(part.name()).add(fieldPrefix(part));
        }
        args.add(cursor);
        wanted.forEach(args::add);
        Script export = part.isRanking()
                ? TableFormat.script(Template.EXPORT, parent, requireNonNull(part.table()))
                : Script.EXPORT_VALUES;
        return scripts.run(export, args);
    }

    @Override
    public CompletableFuture<Boolean> empty(Shard child, Round round, Change whole, long edition) {
        Args args = loading(child, round, whole.part()).keys(keys.of(child.id()).anyOfTable(whole.part()));
        return load(Script.LOAD_EMPTY, args.add(whole.round()).add(edition));
    }

    @Override
    public CompletableFuture<Boolean> load(Shard child, Round round, Part part, List<Row> rows) {
        Keys.OfShard own = keys.of(child.id());
        Args args = loading(child, round, part.name());
        if (!part.isRanking()) {
            args.key(keyOf(own, part)).add(fieldPrefix(part));
            rows.forEach(row -> args.add(row.key()).add((byte[]) requireNonNull(row.value())));
            return load(Script.LOAD_VALUES, args);
        }
        TableFormat format = TableFormat.of(child);
        Table table = requireNonNull(part.table());

        // A scan may return a member twice.
        Map<ByteBuffer, Row> distinct = new LinkedHashMap<>();
        rows.stream()
                .filter(row -> MemberHash.isSampled(row.key()))
                .forEach(row -> distinct.put(ByteBuffer.wrap(row.key()), row));
        args.keys(format.keys(own, table)).add(format.limit(List.of(table))).add(distinct.size());
        rows.forEach(row -> distinct.put(ByteBuffer.wrap(row.key()), row));
        distinct.values().forEach(row -> args.add(row.key()));
        distinct.values().forEach(row -> args.add((byte[]) requireNonNull(row.value())));
        return load(TableFormat.script(Template.LOAD, child, table), args);
    }

    @Override
    public CompletableFuture<Boolean> open(Shard child, Round round, String owner) {
        Args args = loading(child, round, "").key(keys.of(child.id()).events()).add(owner);
        ((List<?>) round.inherited()).forEach(field -> args.add((String) field));
        return load(Script.LOAD_END, args);
    }

    @Override
    public CompletableFuture<Void> markMoved(Shard parent) {
        return scripts.perform(Script.CHANGED, onChanged(parent, MOVED));
    }

    @Override
    public CompletableFuture<Void> retire(Shard parent) {
        return Futures.scan(Scan.START, cursor -> {
            Args args =
                    Args.on(keys, parent).keys(keys.of(parent.id()).others()).add(cursor);
            return scripts.change(Script.RETIRE, args).thenApply(reply -> Replies.text(reply, 0));
        });
    }

    private static Change change(byte[] entry, long round) {
        int end = 0;
        while (entry[end] != SEPARATOR) {
            end++;
        }
        return new Change(new String(entry, 0, end, UTF_8), Arrays.copyOfRange(entry, end + 1, entry.length), round);
    }

    private static byte[] keyOf(Keys.OfShard own, Part part) {
        if (part.table() != null) {
            return own.partOf(part.name(), "counts");
        }
        return switch (part.kind()) {
            case EVENT_IDS -> own.events();
            case SUBMISSIONS -> own.logs().get(0);
            case LOGGED_MEMBERS -> own.logs().get(1);
            default -> own.state();
        };
    }

    private static String fieldPrefix(Part part) {
        return part.kind().shardPlace().fields().stream()
                .filter(field -> field.endsWith(":"))
                .findFirst()
                .orElse("");
    }

    private Args onChanged(Shard parent, String mode) {
        Keys.OfShard own = keys.of(parent.id());
        return Args.on(own, parent).key(own.changed()).add(mode);
    }

    private Args loading(Shard child, Round round, String part) {
        Keys.OfShard own = keys.of(child.id());
        return Args.on(own, child)
                .key(own.tables())
                .key(own.loaded())
                .add(round.token())
                .add(round.number())
                .add(round.sealed() ? "sealed" : "")
                .add(part);
    }

    private CompletableFuture<Boolean> load(Script script, Args args) {
        return scripts.change(script, args).thenApply(Replies::isYes);
    }
}
