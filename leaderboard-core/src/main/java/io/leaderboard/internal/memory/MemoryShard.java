package io.leaderboard.internal.memory;

import io.leaderboard.spi.Ack;
import io.leaderboard.spi.Found;
import io.leaderboard.spi.Position;
import io.leaderboard.spi.Query;
import io.leaderboard.spi.Rules;
import io.leaderboard.spi.ShardAdmin;
import io.leaderboard.spi.Slice;
import io.leaderboard.spi.Table;
import io.leaderboard.spi.Write;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One shard's tables, bans and event ids. Every method but {@link #locked} runs under the lock. */
final class MemoryShard {
    private static final int EVENTS_PRUNED_PER_WRITE = 2;

    private final ReentrantLock lock = new ReentrantLock();
    private final Map<String, MemoryTable> tables = new HashMap<>();
    private final Set<ByteBuffer> bans = new HashSet<>();
    private final LinkedHashMap<ByteBuffer, Long> eventExpiries = new LinkedHashMap<>();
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

    /** Empty if the shard was dropped after the caller found it. */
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
            lastWriteMillis = everOpened ? lastWriteMillis : nowMillis;
            everOpened = true;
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

    Set<String> tableNames() {
        return Set.copyOf(tables.keySet());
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

    List<Slice> read(Rules rules, Table table, List<Query> queries) {
        MemoryTable found = tables.get(table.name());
        return queries.stream()
                .map(query -> found == null
                        ? Slice.ofEmptyTable(query)
                        : found.answer(query, rules.codec(), rules.dense(), 0))
                .toList();
    }

    Found lookUp(Table table, List<byte[]> members) {
        MemoryTable found = tables.get(table.name());
        return new Found(found == null ? List.of() : found.findAll(members), 0);
    }

    List<Ack> apply(Rules rules, List<Write> writes, long nowMillis) {
        List<Ack> acks = new ArrayList<>(writes.size());
        for (Write write : writes) {
            lastWriteMillis = write.clockMillis();
            Position previous =
                    write.targets().isEmpty() ? null : find(write.targets().get(0), write.member());
            Ack.Status end = write.kind().scores() ? score(rules, write, nowMillis) : withdraw(write, previous != null);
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
        List<Position> next = new ArrayList<>(write.targets().size());
        for (Table target : write.targets()) {
            Position position = Aggregator.next(rules, find(target, write.member()), write);
            if (position == null) {
                return Ack.Status.OVERFLOW;
            }
            next.add(position);
        }
        boolean changed = false;
        for (int i = 0; i < next.size(); i++) {
            MemoryTable table =
                    tables.computeIfAbsent(write.targets().get(i).name(), ignored -> new MemoryTable(rules));
            changed |= table.put(write.member(), next.get(i)) && i == 0;
        }
        forgetOldEvents(nowMillis);
        if (event != null) {
            eventExpiries.remove(event);
            eventExpiries.put(event, nowMillis + rules.eventIdRetention().toMillis());
        }
        return changed ? Ack.Status.APPLIED : Ack.Status.UNCHANGED;
    }

    private Ack.Status withdraw(Write write, boolean ranked) {
        ByteBuffer member = ByteBuffer.wrap(write.member());
        if (write.kind() == Write.Kind.UNBAN) {
            return bans.remove(member) ? Ack.Status.APPLIED : Ack.Status.UNCHANGED;
        }
        for (Table target : write.targets()) {
            MemoryTable table = tables.get(target.name());
            if (table != null) {
                table.remove(write.member());
            }
        }
        boolean changed = write.kind() == Write.Kind.BAN ? bans.add(member) : ranked;
        return changed ? Ack.Status.APPLIED : Ack.Status.UNCHANGED;
    }

    private void forgetOldEvents(long nowMillis) {
        Iterator<Long> expiries = eventExpiries.values().iterator();
        for (int i = 0; i < EVENTS_PRUNED_PER_WRITE && expiries.hasNext() && expiries.next() <= nowMillis; i++) {
            expiries.remove();
        }
    }

    private @Nullable Position find(Table table, byte[] member) {
        MemoryTable found = tables.get(table.name());
        return found == null ? null : found.find(member);
    }
}
