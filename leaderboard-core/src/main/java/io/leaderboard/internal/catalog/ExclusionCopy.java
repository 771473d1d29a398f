package io.leaderboard.internal.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Exclusions;
import io.leaderboard.internal.spi.Write;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A handle's copy of the board's exclusions at one version. A later copy shares its large collections and changes them in place,
 * so they may be ahead of the version but never behind it.
 *
 * @param pending the unfinished bans and unbans, or null while a ban needs no record
 * @param banned null until the handle writes to a partition, since the board's own shards know their bans
 */
record ExclusionCopy(
        long version,
        Map<ByteBuffer, Exclusions.Stage> suspended,
        @Nullable Map<ByteBuffer, Write.Kind> pending,
        @Nullable Set<ByteBuffer> banned) {
    static ExclusionCopy empty() {
        return new ExclusionCopy(0, new ConcurrentHashMap<>(), null, null);
    }

    /** Reads everything. The version must have been read before. */
    static CompletableFuture<ExclusionCopy> read(Shards root, long version, boolean withBans) {
        BanList bans = new BanList(root);
        return bans.read().thenCompose(records -> {
            boolean readsBans = withBans && records.reach().compareTo(BanList.Reach.EXTENDING) > 0;
            return (readsBans ? bans.stored() : completedFuture(List.<byte[]>of()))
                    .thenCombine(new SuspensionList(root.known().board()).all(), (stored, suspensions) -> {
                        Map<ByteBuffer, Exclusions.Stage> stages = new ConcurrentHashMap<>();
                        suspensions.forEach((member, entry) -> stages.put(idOf(member), entry.stage()));
                        Set<ByteBuffer> all = ConcurrentHashMap.newKeySet();
                        stored.forEach(id -> all.add(ByteBuffer.wrap(id)));
                        records.pending().forEach((member, call) -> mark(all, member, call.kind() == Write.Kind.BAN));
                        return new ExclusionCopy(version, stages, pendingIn(records), readsBans ? all : null);
                    });
        });
    }

    /** Reads what is stored now of the members that these steps name. */
    CompletableFuture<ExclusionCopy> update(Shards root, long next, List<ExclusionLog.Step> steps) {
        List<String> bans = named(steps, ExclusionLog.Subject.BANS);
        SuspensionList list = new SuspensionList(root.known().board());
        return Futures.forAll(
                        named(steps, ExclusionLog.Subject.SUSPENSIONS), Ledger.PAGE, member -> update(list, member))
                .thenCompose(ignored -> bans.isEmpty()
                        ? completedFuture(new ExclusionCopy(next, suspended, pending, banned))
                        : updateBanned(new BanList(root), next, bans));
    }

    private CompletableFuture<?> update(SuspensionList list, String member) {
        return list.find(member)
                .thenApply(found -> found.isEmpty()
                        ? suspended.remove(idOf(member))
                        : suspended.put(idOf(member), found.get().stage()));
    }

    /** The records are read before the shards, because a record goes only after its shard has the result. */
    private CompletableFuture<ExclusionCopy> updateBanned(BanList list, long next, List<String> members) {
        return list.read().thenCompose(records -> {
            ExclusionCopy copy = new ExclusionCopy(next, suspended, pendingIn(records), banned);
            Set<ByteBuffer> all = banned;
            if (all == null) {
                return completedFuture(copy);
            }
            return list.storedAmong(members.stream()
                            .filter(member -> !records.pending().containsKey(member))
                            .toList())
                    .thenApply(stored -> {
                        for (String member : members) {
                            BanList.Pending call = records.pending().get(member);
                            mark(all, member, call == null ? stored.contains(member) : call.kind() == Write.Kind.BAN);
                        }
                        return copy;
                    });
        });
    }

    Exclusions onOwnShards() {
        return new Exclusions(version, suspended, Set.of(), pending);
    }

    Exclusions inPartitions() {
        return banned == null ? Exclusions.UNKNOWN : new Exclusions(version, suspended, banned, null);
    }

    private static @Nullable Map<ByteBuffer, Write.Kind> pendingIn(BanList.Records records) {
        return records.reach() == BanList.Reach.BOARD
                ? null
                : records.pending().entrySet().stream()
                        .collect(Collectors.toMap(
                                call -> idOf(call.getKey()),
                                call -> call.getValue().kind()));
    }

    private static List<String> named(List<ExclusionLog.Step> steps, ExclusionLog.Subject subject) {
        return steps.stream()
                .filter(step -> step.subject() == subject)
                .flatMap(step -> step.members().stream())
                .distinct()
                .toList();
    }

    private static void mark(Set<ByteBuffer> banned, String member, boolean isBanned) {
        if (isBanned) {
            banned.add(idOf(member));
        } else {
            banned.remove(idOf(member));
        }
    }

    private static ByteBuffer idOf(String member) {
        return ByteBuffer.wrap(member.getBytes(UTF_8));
    }
}
