package io.leaderboard.internal.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Exported;
import io.leaderboard.internal.spi.Part;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardMoves;
import io.leaderboard.internal.spi.Write;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs each step of a copy under its shard's lock. A scan takes one step, because it copies only references. */
record MemoryMoves(MemoryShards shards) implements ShardMoves {
    private static final String MOVED = "moved";

    @Override
    public CompletableFuture<Void> revise(Shard shard, boolean keepChanges) {
        return shards.change(shard.inAnyRevision(), own -> own.revise(shard, keepChanges));
    }

    @Override
    public CompletableFuture<Optional<Round>> nextRound(Shard parent, String token, boolean sealed) {
        return shards.with(
                parent,
                Optional.empty(),
                own -> own.owner()
                        .filter(owner -> !hasMoved(own))
                        .map(owner -> own.copying().nextRound(token, sealed, own.inherited())));
    }

    @Override
    public CompletableFuture<Void> noteWhole(Shard parent, List<String> parts) {
        return shards.change(parent, own -> parts.forEach(own.copying()::noteWhole));
    }

    @Override
    public CompletableFuture<Void> clear(Shard parent, Round round) {
        return shards.change(parent, own -> own.copying().clear(round));
    }

    @Override
    public CompletableFuture<Rows> read(Shard parent, Part part, List<byte[]> keys, String cursor) {
        return shards.with(parent, new Rows(List.of(), Scan.START, -1), own -> {
            Stream<byte[]> wanted = keys.isEmpty() ? keysOf(own, part) : keys.stream();
            List<Row> rows =
                    wanted.map(key -> new Row(key, valueOf(own, part, key))).toList();
            return new Rows(rows, Scan.START, own.tables.edition(part.name()));
        });
    }

    @Override
    public CompletableFuture<Exported> export(Shard shard, Part part, List<byte[]> keys, String cursor) {
        return read(shard, part, keys, cursor)
                .thenApply(new MemoryExports(shard.rules().codec(), part, shards.nowMillis())::of);
    }

    @Override
    public CompletableFuture<Boolean> put(
            Shard shard, Part part, List<Exported.Entry> entries, Write.@Nullable Step once) {
        return shards.with(shard, false, own -> {
            if (own.isOpen()) {
                own.put(shard.rules(), part, entries, once, shards.nowMillis());
            }
            return own.isOpen();
        });
    }

    @Override
    public CompletableFuture<Boolean> empty(Shard child, Round round, Change whole, long edition) {
        return loading(child, round, own -> {
            if (own.copying().mustEmpty(whole)) {
                own.tables.empty(child.rules(), whole.part(), edition);
            }
        });
    }

    @Override
    public CompletableFuture<Boolean> load(Shard child, Round round, Part part, List<Row> rows) {
        return loading(child, round, own -> rows.forEach(row -> store(own, child.rules(), part, row)));
    }

    @Override
    public CompletableFuture<Boolean> open(Shard child, Round round, String owner) {
        return loading(child, round, own -> own.inherit(owner, (MemoryShard.Inherited) round.inherited()));
    }

    @Override
    public CompletableFuture<Void> markMoved(Shard parent) {
        return shards.change(parent, own -> own.seal(MOVED, Long.MAX_VALUE));
    }

    @Override
    public CompletableFuture<Void> retire(Shard parent) {
        return shards.change(parent, own -> {
            if (hasMoved(own)) {
                own.tables.feed.expire(Long.MAX_VALUE);
                own.eventIds.clear();
                Part.BESIDE_TABLES.stream()
                        .filter(part -> !part.equals(Part.FLOORS))
                        .forEach(part -> own.values(part).clear());
            }
        });
    }

    private static Stream<byte[]> keysOf(MemoryShard own, Part part) {
        if (part.equals(Part.FLOORS)) {
            return own.tables.floors().keySet().stream().map(view -> view.getBytes(UTF_8));
        }
        return part.table() == null
                ? own.values(part).keySet().stream().map(MemoryShard::bytes)
                : own.tables.members(part.name());
    }

    private static @Nullable Object valueOf(MemoryShard own, Part part, byte[] key) {
        Table table = part.table();
        if (table != null) {
            return part.isRanking()
                    ? own.tables.row(table, key)
                    : Integer.valueOf(own.tables.attempts.used(table, key));
        }
        if (part.equals(Part.REJECTIONS)) {
            return own.rejections(new String(key, UTF_8));
        }
        return part.equals(Part.FLOORS)
                ? own.tables.floors().get(new String(key, UTF_8))
                : own.values(part).get(ByteBuffer.wrap(key));
    }

    @SuppressWarnings("unchecked") // The value was read from the same part of another shard.
    private static void store(MemoryShard own, Rules rules, Part part, Row row) {
        Table table = part.table();
        if (table != null && part.isRanking()) {
            own.tables.setRow(rules, table, row.key(), (MemoryRow) row.value());
        } else if (table != null) {
            own.tables.attempts.set(table, row.key(), (Integer) requireNonNull(row.value()));
        } else if (part.equals(Part.FLOORS)) {
            own.tables.raiseFloor(new String(row.key(), UTF_8), (Long) requireNonNull(row.value()));
        } else if (part.equals(Part.EVENTS) && row.value() instanceof Long expiry) {
            own.eventIds.count(ByteBuffer.wrap(row.key()), expiry);
        } else if (part.equals(Part.REJECTIONS)) {
            // Each shard changes its own map.
            ((Map<ByteBuffer, Object>) own.values(part))
                    .put(ByteBuffer.wrap(row.key()), new TreeMap<>((Map<Long, ?>) requireNonNull(row.value())));
        } else {
            ((Map<ByteBuffer, Object>) own.values(part)).compute(ByteBuffer.wrap(row.key()), (key, old) -> row.value());
        }
    }

    private static boolean hasMoved(MemoryShard own) {
        return own.inherited().status().equals(MOVED);
    }

    private CompletableFuture<Boolean> loading(Shard child, Round round, Consumer<MemoryShard> step) {
        return shards.with(child.inAnyRevision(), false, own -> {
            if (own.owner().isPresent()) {
                return true;
            }
            boolean due = own.isLoadedBy(child.owner(), round.token())
                    && own.copying().enter(round);
            if (due) {
                step.accept(own);
            }
            return due;
        });
    }
}
