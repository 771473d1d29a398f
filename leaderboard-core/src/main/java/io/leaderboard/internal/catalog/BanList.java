package io.leaderboard.internal.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Place;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardAdmin;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.MemberHash;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.StoredText;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/**
 * The bans of a whole board. Each is stored once, on the member's shard of the board itself. Once the board has partitions, the
 * ledger also records each ban and unban until it has reached them all.
 */
public record BanList(Shards root) {
    // The two kinds share a prefix, so that one call reads both.
    private static final String SHARED = "bans:";
    private static final String REACH =
            StoredKind.REACH_OF_BANS.ledgerPlace().name().substring(SHARED.length());
    private static final String PENDING =
            StoredKind.PENDING_BANS.ledgerPlace().name().substring(SHARED.length());

    /** How far the bans hold. A board goes through these in order. */
    public enum Reach {
        /** No partition has been written, so a ban needs no record. */
        BOARD,
        /** The board's own shards are being told to take only recorded bans. */
        EXTENDING,
        /** Partitions reject the banned members, but may still rank those who were banned before. */
        NEW_WRITES,
        PARTITIONS
    }

    /**
     * An unfinished ban or unban.
     *
     * @param since the time of the call, which tells which periods were open
     */
    public record Pending(Write.Kind kind, Instant since, String token) {
        public static Pending parse(String text) {
            return StoredText.words("record of a ban", text, 3, Pending::read, Pending::text);
        }

        private static Pending read(String[] parts) {
            return new Pending(
                    parts[0].equals("BAN") ? Write.Kind.BAN : Write.Kind.UNBAN, Instant.parse(parts[1]), parts[2]);
        }

        String text() {
            return kind + " " + since + " " + token;
        }
    }

    /** The ledger's records, with the unfinished calls by member. */
    public record Records(Reach reach, Map<String, Pending> pending) {}

    public CompletableFuture<Records> read() {
        return ledger().all().thenApply(stored -> {
            Reach reach = StoredText.parse(
                    "reach of the bans", stored.getOrDefault(REACH, Reach.BOARD.name()), Reach::valueOf);
            Map<String, Pending> pending = new HashMap<>();
            stored.forEach((key, text) -> {
                if (key.startsWith(PENDING)) {
                    pending.put(Names.unescape(key.substring(PENDING.length())), Pending.parse(text));
                }
            });
            return new Records(reach, pending);
        });
    }

    /** Does nothing if the reach is another one by now. */
    public CompletableFuture<?> advance(Reach from, Reach to) {
        return ledger().swap(REACH, from == Reach.BOARD ? null : from.name(), to.name());
    }

    /** Records a call, unless the member has an unfinished one. Returns the member's record. */
    public CompletableFuture<Pending> begin(String member, Pending call) {
        return ledger().putIfAbsent(PENDING + Names.escape(member), call.text())
                .thenApply(found -> found.map(Pending::parse).orElse(call));
    }

    public CompletableFuture<?> end(String member, Pending call) {
        return ledger().swap(PENDING + Names.escape(member), call.text(), null);
    }

    /** Returns every member that the board's own shards have banned. */
    CompletableFuture<List<byte[]>> stored() {
        return root.askEach(admin()::bans)
                .thenApply(byShard -> byShard.stream().flatMap(List::stream).toList());
    }

    /** Returns those of these members that the board's own shards have banned. */
    public CompletableFuture<Set<String>> storedAmong(Collection<String> members) {
        return Futures.inPieces(
                        List.copyOf(members), Ledger.PAGE, piece -> root.following(shards -> askHomes(shards, piece)))
                .thenApply(Set::copyOf);
    }

    private CompletableFuture<List<String>> askHomes(List<Shard> shards, List<String> members) {
        Map<Integer, List<byte[]>> byHome = members.stream()
                .map(member -> member.getBytes(UTF_8))
                .collect(Collectors.groupingBy(id -> MemberHash.shardOf(id, shards.size())));
        return Futures.map(
                        List.copyOf(byHome.entrySet()),
                        home -> admin().bansAmong(shards.get(home.getKey()), home.getValue()))
                .thenApply(found -> found.stream()
                        .flatMap(List::stream)
                        .map(id -> new String(id, UTF_8))
                        .toList());
    }

    private Ledger ledger() {
        return root.known().board().ledger().under(new Place.InLedger(Place.Scope.WORK, SHARED).prefix(""));
    }

    private ShardAdmin admin() {
        return root.known().board().backend().admin();
    }
}
