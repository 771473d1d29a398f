package io.leaderboard.redis;

import io.leaderboard.internal.catalog.Imports;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.value.Names;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;

/**
 * The board's numbered records of which members of one set it has counted. A score cannot tell: 5 on the board may be the set's 5, or
 * 5 of the member's own. Event ids could, but they last only minutes.
 */
final class ImportRecords {
    private static final String COUNTED = "+";

    /** A record of members that are being written. It stays if the run dies. */
    record Begun(String key, String value) {}

    private final Ledger ledger;
    private final DigestSet counted = new DigestSet();
    private final Set<Long> uncertain = new HashSet<>();
    private final List<String> unfinished = new ArrayList<>();
    private long next;

    ImportRecords(BoardHandle board, String key) {
        long set = SetMember.digestOf(key, board.partitionName().orElse(""));
        // A drop of the partition that was cut short ends here, and not later, when it would take these records with
        // it.
        Futures.awaitWrite(board.shardSet().openings().open());
        ledger =
                new Imports(board.board().registration()).begin(board.shardSet().address(), Long.toHexString(set));
    }

    /** Reads what other runs have recorded since the last call. They may be running now. */
    void refresh() {
        List<String> earlier = List.copyOf(unfinished);
        unfinished.clear();
        uncertain.clear();
        earlier.forEach(this::read);
        while (read(Long.toString(next))) {
            next++;
        }
    }

    boolean hasCounted(SetMember member) {
        return counted.contains(member.digest());
    }

    boolean mayHaveCounted(SetMember member) {
        return uncertain.contains(member.digest());
    }

    Begun begin(List<SetMember> members) {
        String value = Names.randomToken() + "?" + encode(members);
        return new Begun(append(value), value);
    }

    void finish(Begun begun, List<SetMember> applied) {
        Futures.awaitWrite(ledger.swap(begun.key(), begun.value(), COUNTED + encode(applied)));
        applied.forEach(member -> counted.add(member.digest()));
    }

    void add(List<SetMember> members) {
        List<SetMember> fresh =
                members.stream().filter(member -> !hasCounted(member)).toList();
        if (!fresh.isEmpty()) {
            append(COUNTED + encode(fresh));
            fresh.forEach(member -> counted.add(member.digest()));
        }
    }

    private String append(String value) {
        while (true) {
            String key = Long.toString(next++);
            String other = Futures.awaitWrite(ledger.putIfAbsent(key, value)).orElse(value);
            if (other.equals(value)) {
                return key;
            }
            note(key, other);
        }
    }

    private boolean read(String key) {
        Optional<String> value = Futures.await(ledger.get(key));
        value.ifPresent(found -> note(key, found));
        return value.isPresent();
    }

    private void note(String key, String value) {
        if (value.startsWith(COUNTED)) {
            decode(value.substring(COUNTED.length()), counted::add);
        } else {
            unfinished.add(key);
            decode(value.substring(value.indexOf('?') + 1), uncertain::add);
        }
    }

    private static String encode(List<SetMember> members) {
        ByteBuffer digests = ByteBuffer.allocate(Long.BYTES * members.size());
        members.forEach(member -> digests.putLong(member.digest()));
        return Base64.getUrlEncoder().encodeToString(digests.array());
    }

    private static void decode(String text, LongConsumer each) {
        ByteBuffer digests = ByteBuffer.wrap(Base64.getUrlDecoder().decode(text));
        while (digests.hasRemaining()) {
            each.accept(digests.getLong());
        }
    }
}
