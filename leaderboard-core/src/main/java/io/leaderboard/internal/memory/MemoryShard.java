package io.leaderboard.internal.memory;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.ShardAdmin;
import io.leaderboard.internal.spi.ShardStatus;
import io.leaderboard.internal.spi.Slice;
import io.leaderboard.internal.spi.Write;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** One shard's tables, bans and event ids. Every method but {@link #locked} runs under the lock. */
final class MemoryShard {
    private static final int EVENTS_PRUNED_PER_WRITE = 2;

    private final ReentrantLock lock = new ReentrantLock();
    private final MemoryTables tables = new MemoryTables();
    private final Set<ByteBuffer> bans = new HashSet<>();
    private final LinkedHashMap<ByteBuffer, Long> eventExpiries = new LinkedHashMap<>();
    private final Map<String, Long> marks = new HashMap<>();
    private String owner = "";
    private String status = "";
    private boolean everOpened;
    private boolean dropped;
    private long lastWriteMillis = Long.MIN_VALUE;

    <T> T locked(Supplier<T> operation) {
        lock.lock();
        try {
            return operation.get();
        } finally {
            lock.unlock();
        }
    }

    boolean belongsTo(String claimant) {
        return !dropped && owner.equals(claimant);
    }

    boolean isOpen() {
        return status.equals(ShardAdmin.OPEN);
    }

    /** Returns the shard's status, or nothing if the shard was dropped after the caller found it. */
    Optional<String> prepare(String claimant, String token) {
        if (!everOpened && !owner.equals(claimant)) {
            owner = claimant;
            status = token;
        }
        return dropped ? Optional.empty() : Optional.of(owner.equals(claimant) ? status : ShardAdmin.FOREIGN);
    }

    boolean activate(String token, long nowMillis) {
        if (status.equals(token)) {
            status = ShardAdmin.OPEN;
            everOpened = true;
        }
        if (isOpen()) {
            lastWriteMillis = Math.max(lastWriteMillis, nowMillis);
        }
        return isOpen();
    }

    boolean seal(String token, long idleSinceMillis) {
        boolean idle = lastWriteMillis < idleSinceMillis;
        status = idle ? token : status;
        return idle;
    }

    boolean drop(String token) {
        dropped = status.equals(token);
        return dropped;
    }

    Optional<String> owner() {
        return everOpened && !dropped ? Optional.of(owner) : Optional.empty();
    }

    MemoryTables tables() {
        return tables;
    }

    ShardStatus status(long nowMillis) {
        return new ShardStatus(
                isOpen() ? Optional.empty() : Optional.of(status),
                tables.names(),
                tables.partlyOrdered(),
                tables.floors(),
                lastWriteMillis,
                hasOldEvents(nowMillis));
    }

    List<byte[]> bans() {
        return bans.stream()
                .map(member -> {
                    byte[] id = new byte[member.remaining()];
                    member.get(0, id);
                    return id;
                })
                .toList();
    }

    boolean isBanned(byte[] member) {
        return !bans.isEmpty() && bans.contains(ByteBuffer.wrap(member));
    }

    Answer<List<Slice>> read(Rules rules, Table table, List<Query> queries) {
        return tables.read(
                table,
                found -> queries.stream()
                        .map(query -> found.answer(query, rules.codec(), rules.dense()))
                        .toList(),
                () -> queries.stream().map(Slice::ofEmptyTable).toList());
    }

    Answer<List<Position>> lookUp(Table table, List<byte[]> members) {
        return tables.read(table, found -> found.findAll(members), List::of);
    }

    Answer<Scan> scan(Table table, String cursor) {
        return tables.read(table, found -> ((MemoryTopTable) found).scan(cursor), () -> Scan.EMPTY);
    }

    long mark(String source) {
        return marks.getOrDefault(source, 0L);
    }

    List<Ack> apply(Rules rules, List<Write> writes, long nowMillis) {
        List<Ack> acks = new ArrayList<>(writes.size());
        for (Write write : writes) {
            Write.Step step = write.step();
            if (step != null) {
                if (mark(step.source()) != step.from()) {
                    acks.add(Ack.failed(Write.Step.refusal()));
                    continue;
                }
                marks.put(step.source(), step.to());
            }
            lastWriteMillis = write.clockMillis();
            Position previous = write.targets().isEmpty()
                    ? null
                    : tables.find(write.targets().get(0), write.member());
            Ack.Status end = write.kind().scores() ? score(rules, write, nowMillis) : applyWithoutScore(rules, write);
            acks.add(new Ack(end, previous == null ? null : rules.codec().score(previous), null));
        }
        return acks;
    }

    private Ack.Status score(Rules rules, Write write, long nowMillis) {
        ByteBuffer event = write.event() == null ? null : ByteBuffer.wrap(write.event());
        if (event != null && eventExpiries.getOrDefault(event, Long.MIN_VALUE) > nowMillis) {
            return Ack.Status.DUPLICATE;
        }
        if (isBanned(write.member())) {
            return Ack.Status.BANNED;
        }
        Ack.Status end = tables.score(rules, write);
        if (end != Ack.Status.APPLIED && end != Ack.Status.UNCHANGED) {
            return end;
        }
        forgetOldEvents(nowMillis, EVENTS_PRUNED_PER_WRITE);
        if (event != null) {
            eventExpiries.remove(event);
            eventExpiries.put(event, nowMillis + rules.eventIdRetention().toMillis());
        }
        return end;
    }

    private Ack.Status applyWithoutScore(Rules rules, Write write) {
        ByteBuffer member = ByteBuffer.wrap(write.member());
        boolean changed = switch (write.kind()) {
            case UNBAN -> bans.remove(member);
            case BAN -> {
                tables.remove(write.targets(), write.member());
                yield bans.add(member);
            }
            case EVICT -> bans.contains(member) && tables.remove(write.targets(), write.member());
            default -> tables.removeFromFirst(rules, write.targets(), write.member());
        };
        return changed ? Ack.Status.APPLIED : Ack.Status.UNCHANGED;
    }

    /** Forgets up to {@code limit} expired event ids, and returns whether more remain. */
    boolean forgetOldEvents(long nowMillis, int limit) {
        for (int i = 0; i < limit && hasOldEvents(nowMillis); i++) {
            eventExpiries.remove(eventExpiries.keySet().iterator().next());
        }
        return hasOldEvents(nowMillis);
    }

    private boolean hasOldEvents(long nowMillis) {
        return !eventExpiries.isEmpty() && eventExpiries.values().iterator().next() <= nowMillis;
    }
}
