package io.leaderboard.internal.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.Exclusions;
import io.leaderboard.internal.spi.Exported;
import io.leaderboard.internal.spi.LayoutChanged;
import io.leaderboard.internal.spi.Owners;
import io.leaderboard.internal.spi.Part;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardAdmin;
import io.leaderboard.internal.spi.ShardMoves;
import io.leaderboard.internal.spi.ShardStatus;
import io.leaderboard.internal.spi.Write;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One shard's tables, bans and event ids. Every method but {@link #locked} runs under the lock. */
final class MemoryShard {
    private static final int EVENTS_PRUNED_PER_WRITE = 2;

    final MemoryTables tables = new MemoryTables();
    final MemoryEventIds eventIds = new MemoryEventIds();
    final MemoryLogs logs = new MemoryLogs();
    private final ReentrantLock lock = new ReentrantLock();

    private final Map<ByteBuffer, Boolean> bans = new HashMap<>();
    private final MemorySuspended suspended = new MemorySuspended(tables);
    private final Map<ByteBuffer, Long> marks = new HashMap<>();
    private final Map<ByteBuffer, NavigableMap<Long, Ack.Status>> rejections = new HashMap<>();
    private final Map<ByteBuffer, Boolean> birth = new HashMap<>();
    private MemoryCopying copying = new MemoryCopying();
    private long exclusions;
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

    /** Throws if the shard is the claimant's board's, but has another revision. */
    boolean belongsTo(String claimant) {
        if (dropped || owner.equals(claimant) || !Owners.isSameBoard(owner, claimant)) {
            return !dropped && owner.equals(claimant);
        }
        if (!Owners.isAnyRevision(claimant)) {
            throw new LayoutChanged();
        }
        return true;
    }

    /** Returns whether a copy with this token is filling the shard for the claimant. */
    boolean isLoadedBy(String claimant, String token) {
        return owner.equals(claimant) && status.equals(token);
    }

    long exclusions() {
        return exclusions;
    }

    void revise(Shard shard, boolean keepChanges) {
        if (Owners.revision(owner) < Owners.revision(shard.owner()) && !status.startsWith(ShardMoves.LOADING)) {
            owner = shard.owner();
            if (!keepChanges) {
                copying = new MemoryCopying();
                tables.revise(shard.rules());
            }
        }
    }

    MemoryCopying copying() {
        return copying;
    }

    /** What a child takes over from its parent when it opens. */
    record Inherited(String status, long lastWriteMillis, long exclusions) {}

    Inherited inherited() {
        return new Inherited(status, lastWriteMillis, exclusions);
    }

    void inherit(String newOwner, Inherited from) {
        owner = newOwner;
        status = from.status;
        lastWriteMillis = from.lastWriteMillis;
        exclusions = from.exclusions;
        everOpened = true;
        copying = new MemoryCopying();
    }

    /** Returns a part that is no table as a map that can be changed. */
    Map<ByteBuffer, ?> values(Part part) {
        return switch (part.kind()) {
            case BANS -> bans;
            case SUSPENDED_ROWS -> suspended.byMember;
            case EVENT_IDS -> eventIds.expiries;
            case SUBMISSIONS, LOGGED_MEMBERS -> logs.byMember;
            case MARKS -> marks;
            case BIRTH -> birth;
            case REJECTIONS -> rejections;
            default -> throw new IllegalArgumentException(part.name());
        };
    }

    /** See {@link ShardMoves#put}. */
    void put(Rules rules, Part part, List<Exported.Entry> entries, Write.@Nullable Step once, long nowMillis) {
        if (once != null && mark(once.source()) >= once.to()) {
            return;
        }
        Table counts = part.table();
        for (Exported.Entry entry : entries) {
            ByteBuffer key = ByteBuffer.wrap(entry.key());
            if (counts != null) {
                int earlier = once == null ? 0 : tables.attempts.used(counts, entry.key());
                tables.attempts.set(counts, entry.key(), earlier + (int) entry.number());
            } else if (part.equals(Part.EVENTS)) {
                eventIds.count(key, nowMillis + entry.number());
            } else {
                marks.merge(key, entry.number(), Math::max);
            }
            if (rules.tracked()) {
                copying.note(part.name(), entry.key());
            }
        }
        if (once != null) {
            Exported.Entry mark = new Exported.Entry(once.source().getBytes(UTF_8), once.to());
            put(rules, Part.MARKS, List.of(mark), null, nowMillis);
        }
    }

    boolean isOpen() {
        return status.equals(ShardAdmin.OPEN);
    }

    /** Returns the shard's status, or nothing if the shard was dropped after the caller found it. */
    Optional<String> prepare(String claimant, String token) {
        if (!belongsTo(claimant) && !everOpened) {
            owner = claimant;
            status = token;
        }
        return dropped ? Optional.empty() : Optional.of(owner.equals(claimant) ? status : ShardAdmin.FOREIGN);
    }

    boolean activate(String token, long nowMillis, long knownExclusions) {
        exclusions = Math.max(exclusions, knownExclusions);
        if (status.equals(token)) {
            if (!everOpened) {
                birth.put(UTF_8.encode(token), true);
            }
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

    ShardStatus status(long nowMillis) {
        tables.feed.expire(nowMillis);
        return new ShardStatus(
                isOpen() ? Optional.empty() : Optional.of(status),
                tables.names(),
                tables.partlyOrdered(),
                tables.floors(),
                lastWriteMillis,
                eventIds.hasOld(nowMillis),
                tables.version());
    }

    List<byte[]> bans() {
        return bans.keySet().stream().map(MemoryShard::bytes).toList();
    }

    static byte[] bytes(ByteBuffer key) {
        byte[] bytes = new byte[key.remaining()];
        key.get(key.position(), bytes);
        return bytes;
    }

    boolean isBanned(byte[] member) {
        return !bans.isEmpty() && bans.containsKey(ByteBuffer.wrap(member));
    }

    long mark(String source) {
        return marks.getOrDefault(UTF_8.encode(source), 0L);
    }

    Map<Long, Ack.Status> rejections(String source) {
        return Map.copyOf(rejections.getOrDefault(UTF_8.encode(source), Collections.emptyNavigableMap()));
    }

    List<Ack> apply(Rules rules, List<Write> writes, Exclusions known, long nowMillis) {
        exclusions = Math.max(exclusions, known.version());
        tables.feed.expire(nowMillis);
        List<Ack> acks = new ArrayList<>(writes.size());
        for (Write write : writes) {
            Write.Step step = write.step();
            if (step != null) {
                if (mark(step.source()) != step.from()) {
                    acks.add(Ack.failed(Write.Step.refusal()));
                    continue;
                }
                marks.put(UTF_8.encode(step.source()), step.to());
            }
            lastWriteMillis = write.clockMillis() == Write.NO_USE ? lastWriteMillis : write.clockMillis();
            if (rules.tracked()) {
                noteChanges(write);
            }
            boolean refused = known.refuse(write);
            boolean banned = (isBanned(write.member()) && !write.loadsFinalRow()) || known.bans(write);
            Position previous = write.targets().isEmpty()
                    ? null
                    : tables.find(write.targets().get(0), write.member());
            Ack.Status end = rules.logKept() == null
                    ? apply(rules, write, banned, refused, nowMillis)
                    : logging(rules).noting(write, () -> apply(rules, write, banned, refused, nowMillis));
            if (step != null && end.compareTo(Ack.Status.DUPLICATE) > 0) {
                NavigableMap<Long, Ack.Status> own =
                        rejections.computeIfAbsent(UTF_8.encode(step.source()), ignored -> new TreeMap<>());
                own.headMap(step.reported(), true).clear();
                own.put(step.to(), end);
            }
            acks.add(
                    previous == null
                            ? new Ack(end, null, 0, null)
                            : new Ack(
                                    end,
                                    rules.codec().score(previous),
                                    rules.codec().nanos(previous),
                                    null));
        }
        return acks;
    }

    private Ack.Status apply(Rules rules, Write write, boolean isBanned, boolean isRefused, long nowMillis) {
        if (write.kind().scores()) {
            return score(rules, write, isBanned, isRefused, nowMillis);
        }
        if (write.kind() != Write.Kind.REWRITE) {
            return isRefused ? Ack.Status.UNCHANGED : applyWithoutScore(rules, write, isBanned);
        }
        if (!logging(rules).rewrite(write, isBanned, isRefused)) {
            return Ack.Status.UNCHANGED;
        }
        countEvent(write, nowMillis + rules.retentionOfRevoked().toMillis());
        return Ack.Status.APPLIED;
    }

    private MemoryLogging logging(Rules rules) {
        return new MemoryLogging(rules, logs, tables, suspended);
    }

    private void countEvent(Write write, long expiry) {
        if (write.event() != null) {
            eventIds.count(ByteBuffer.wrap(write.event()), expiry);
        }
    }

    private void noteChanges(Write write) {
        copying.note(Part.SUBMISSIONS.name(), write.member());
        write.targets().forEach(table -> copying.note(table.name(), write.member()));
        if (write.step() != null) {
            byte[] source = write.step().source().getBytes(UTF_8);
            copying.note(Part.MARKS.name(), source);
            copying.note(Part.REJECTIONS.name(), source);
        }
        Optional.ofNullable(write.event()).ifPresent(event -> copying.note(Part.EVENTS.name(), event));
        if (!write.kind().scores() || write.kind().loads()) {
            copying.note(Part.BANS.name(), write.member());
            copying.note(Part.SUSPENDED.name(), write.member());
        }
    }

    private Ack.Status score(Rules rules, Write write, boolean isBanned, boolean isSuspended, long nowMillis) {
        if (write.event() != null && eventIds.isCounted(ByteBuffer.wrap(write.event()), nowMillis)) {
            return Ack.Status.DUPLICATE;
        }
        if (isBanned) {
            return Ack.Status.BANNED;
        }
        if (write.kind().loads()) {
            return isSuspended ? suspended.load(rules, write) : tables.load(rules, write);
        }
        if (isSuspended) {
            return Ack.Status.SUSPENDED;
        }
        Ack.Status end = tables.score(rules, write);
        if (end != Ack.Status.APPLIED && end != Ack.Status.UNCHANGED) {
            return end;
        }
        eventIds.forgetOld(nowMillis, EVENTS_PRUNED_PER_WRITE);
        countEvent(write, nowMillis + rules.eventIdRetention().toMillis());
        return end;
    }

    private Ack.Status applyWithoutScore(Rules rules, Write write, boolean isBanned) {
        ByteBuffer member = ByteBuffer.wrap(write.member());
        boolean changed = switch (write.kind()) {
            case UNBAN -> bans.remove(member) != null;
            case BAN -> {
                tables.remove(write.targets(), write.member());
                yield bans.put(member, true) == null;
            }
            case EVICT -> {
                if (isBanned) {
                    suspended.takeOut(rules, write.targets(), write.member(), false);
                }
                yield isBanned && tables.remove(write.targets(), write.member());
            }
            case ERASE -> {
                bans.remove(member);
                suspended.byMember.remove(member);
                yield tables.erase(write.targets(), write.member());
            }
            case SUSPEND -> {
                suspended.suspend(rules, write.targets(), write.member());
                yield true;
            }
            case REINSTATE -> {
                suspended.takeOut(rules, write.targets(), write.member(), !isBanned);
                yield true;
            }
            default -> tables.removeFromFirst(rules, write.targets(), write.member());
        };
        return changed ? Ack.Status.APPLIED : Ack.Status.UNCHANGED;
    }
}
