package io.leaderboard.internal.memory;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.internal.spi.Exclusions;
import io.leaderboard.internal.spi.LayoutChanged;
import io.leaderboard.internal.spi.MemberLog;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardAdmin;
import io.leaderboard.internal.spi.ShardId;
import io.leaderboard.internal.spi.ShardStore;
import io.leaderboard.internal.spi.Slice;
import io.leaderboard.internal.spi.Write;
import java.time.Clock;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds a shard and runs each operation under its lock. */
final class MemoryShards implements ShardStore, ShardAdmin {
    private static final int WRITE_WINDOW = 1_024;

    /** The answers of a shard that took some writes, or else the version of the exclusions that it needs, or 0. */
    private record Attempt(@Nullable List<Ack> acks, long exclusions) {
        static final Attempt NOT_OPEN = new Attempt(null, 0);
    }

    private final Gate gate;
    private final Clock clock;
    private final ConcurrentMap<ShardId, MemoryShard> shards = new ConcurrentHashMap<>();

    // The end of the writes that wait for their shard to open, which another thread may be doing.
    private final ConcurrentMap<ShardId, CompletableFuture<?>> waiting = new ConcurrentHashMap<>();

    MemoryShards(Gate gate, Clock clock) {
        this.gate = gate;
        this.clock = clock;
    }

    @Override
    public CompletableFuture<List<Ack>> apply(Shard shard, List<Write> writes, Opener opener) {
        CompletableFuture<?> earlier = waiting.get(shard.id());
        CompletableFuture<List<Ack>> acks = earlier == null
                ? attempt(shard, writes, opener)
                : earlier.thenCompose(ignored -> attempt(shard, writes, opener));
        if (!acks.isDone()) {
            CompletableFuture<?> all = waiting.merge(shard.id(), acks, CompletableFuture::allOf);
            Futures.onEnd(all, (ignored, never) -> waiting.remove(shard.id(), all));
        }
        return acks;
    }

    private CompletableFuture<List<Ack>> attempt(Shard shard, List<Write> writes, Opener opener) {
        long now = clock.millis();
        return with(shard, Attempt.NOT_OPEN, own -> {
                    Exclusions known = shard.exclusions().get();
                    if (own.exclusions() > known.version()) {
                        return new Attempt(null, own.exclusions());
                    }
                    return own.isOpen()
                            ? new Attempt(own.apply(shard.rules(), writes, known, now), 0)
                            : Attempt.NOT_OPEN;
                })
                .exceptionallyCompose(failure ->
                        LayoutChanged.is(failure) ? completedFuture(Attempt.NOT_OPEN) : failedFuture(failure))
                .thenCompose(attempt -> attempt.acks != null
                        ? completedFuture(attempt.acks)
                        : opener.open(shard, attempt.exclusions).thenCompose(ignored -> attempt(shard, writes, opener)))
                .exceptionally(failure -> Ack.allFailed(writes, failure));
    }

    @Override
    public CompletableFuture<Optional<Answer<List<Slice>>>> read(Shard shard, Table table, List<Query> queries) {
        Rules rules = shard.rules();
        return read(shard, table, found -> {
            Function<Query, Slice> answer =
                    found == null ? Slice::ofEmptyTable : query -> found.answer(query, rules.codec(), rules.dense());
            return queries.stream().map(answer).toList();
        });
    }

    @Override
    public CompletableFuture<Optional<Answer<List<Position>>>> lookUp(Shard shard, Table table, List<byte[]> members) {
        return read(shard, table, found -> found == null ? List.of() : found.findAll(members));
    }

    @Override
    public CompletableFuture<Optional<Answer<Scan>>> scan(Shard shard, Table table, String cursor) {
        return read(shard, table, found -> found == null ? Scan.EMPTY : found.scan(cursor));
    }

    @Override
    public CompletableFuture<Optional<Integer>> attemptsUsed(Shard shard, Table table, byte[] member) {
        return ifEverOpened(shard, own -> own.tables.attempts.used(table, member));
    }

    @Override
    public CompletableFuture<Optional<List<MemberLog>>> logs(Shard shard, List<byte[]> members) {
        return ifEverOpened(shard, own -> own.logs.of(members));
    }

    @Override
    public CompletableFuture<Optional<Boolean>> isBanned(Shard shard, byte[] member) {
        return ifEverOpened(shard, own -> own.isBanned(member));
    }

    @Override
    public CompletableFuture<Optional<Long>> version(Shard shard) {
        return ifEverOpened(shard, own -> own.tables.version());
    }

    @Override
    public CompletableFuture<List<Long>> marks(Shard shard, List<String> sources) {
        List<Long> zeros = Collections.nCopies(sources.size(), 0L);
        return with(shard, zeros, own -> sources.stream().map(own::mark).toList());
    }

    @Override
    public CompletableFuture<Map<Long, Ack.Status>> rejections(Shard shard, String source) {
        return with(shard, Map.of(), own -> own.rejections(source));
    }

    @Override
    public int writeWindow() {
        return WRITE_WINDOW;
    }

    @Override
    public CompletableFuture<String> prepare(Shard shard, String token) {
        return gate.run(() -> {
            while (true) {
                MemoryShard found = shards.computeIfAbsent(shard.id(), ignored -> new MemoryShard());
                Optional<String> status = found.locked(() -> found.prepare(shard.owner(), token));
                if (status.isPresent()) {
                    return status.get();
                }
                shards.remove(shard.id(), found);
            }
        });
    }

    @Override
    public CompletableFuture<Boolean> activate(Shard shard, String token, long nowMillis) {
        return with(
                shard,
                false,
                own -> own.activate(token, nowMillis, shard.exclusions().get().version()));
    }

    @Override
    public CompletableFuture<Boolean> seal(Shard shard, String token, long idleSinceMillis) {
        return with(shard, true, own -> own.seal(token, idleSinceMillis));
    }

    @Override
    public CompletableFuture<Void> drop(Shard shard, String token, Collection<String> tables) {
        return with(shard, false, own -> own.drop(token) && shards.remove(shard.id(), own))
                .thenAccept(ignored -> {});
    }

    @Override
    public CompletableFuture<Optional<String>> owner(ShardId shard) {
        return gate.run(() -> Optional.ofNullable(shards.get(shard)).flatMap(found -> found.locked(found::owner)));
    }

    @Override
    public CompletableFuture<List<byte[]>> bans(Shard shard) {
        return with(shard, List.of(), MemoryShard::bans);
    }

    @Override
    public CompletableFuture<List<byte[]>> bansAmong(Shard shard, List<byte[]> members) {
        return with(
                shard, List.of(), own -> members.stream().filter(own::isBanned).toList());
    }

    long nowMillis() {
        return clock.millis();
    }

    void clear() {
        shards.clear();
    }

    /** Runs an operation under the shard's lock. Gives {@code ifAbsent} if the shard does not exist for this owner. */
    <T> CompletableFuture<T> with(Shard shard, T ifAbsent, Function<MemoryShard, T> operation) {
        return gate.run(() -> {
            MemoryShard found = shards.get(shard.id());
            return found == null
                    ? ifAbsent
                    : found.locked(() -> found.belongsTo(shard.owner()) ? operation.apply(found) : ifAbsent);
        });
    }

    CompletableFuture<Void> change(Shard shard, Consumer<MemoryShard> change) {
        return with(shard, false, own -> {
                    change.accept(own);
                    return true;
                })
                .thenAccept(ignored -> {});
    }

    private <T> CompletableFuture<Optional<Answer<T>>> read(
            Shard shard, Table table, Function<@Nullable MemoryTable, T> read) {
        return ifEverOpened(shard, own -> own.tables.read(table, read));
    }

    /** Treats a shard that was never opened as absent, because a late write can briefly recreate a deleted shard. */
    <T> CompletableFuture<Optional<T>> ifEverOpened(Shard shard, Function<MemoryShard, T> read) {
        return with(shard, Optional.empty(), own -> own.owner().map(ignored -> read.apply(own)));
    }
}
