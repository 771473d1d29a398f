package io.leaderboard.internal.engine.submissions;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.LogEntry;
import io.leaderboard.internal.spi.MemberLog;
import io.leaderboard.internal.spi.TableRow;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.EventDigest;
import io.leaderboard.internal.value.Limits;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Revokes the entries with one id in a member's log. It reads, works the result out here, and writes it unless something has changed meanwhile. */
public final class Revocation {
    private static final int MAX_TRIES = 100;

    private final ShardSet shardSet;
    private final Board board;
    private final MemberLogs logs;
    private final String member;
    private final byte[] memberBytes;
    private final String id;
    private boolean revokedAny;
    private int tries;

    public Revocation(ShardSet shardSet, String member, String id) {
        this.shardSet = shardSet;
        this.member = member;
        this.id = Limits.checkText("a submission's id", id);
        board = shardSet.board();
        logs = new MemberLogs(shardSet);
        memberBytes = Limits.memberBytes(member);
    }

    /** Returns false if they had all been revoked already. */
    public CompletableFuture<Boolean> run() {
        return board.order()
                .alone(member, () -> Futures.repeat(() -> logs.read(memberBytes).thenCompose(this::step)))
                .thenApply(ignored -> revokedAny);
    }

    /** Returns whether another step is due. */
    private CompletableFuture<Boolean> step(MemberLog log) {
        List<LogEntry> entries = log.entries();
        int[] found = IntStream.range(0, entries.size())
                .filter(i -> entries.get(i).id().equals(id))
                .toArray();
        int[] due = Arrays.stream(found).filter(i -> !entries.get(i).revoked()).toArray();
        if (found.length == 0 && !revokedAny) {
            return afterQueuedWrites(log);
        }
        if (due.length == 0) {
            return completedFuture(false);
        }
        // The oldest comes first, so that nothing has changed yet if it is refused.
        int index = due[0];
        if (entries.get(index).kind() == Write.Kind.REMOVE) {
            throw refusal("it is a removal");
        }
        if (index < log.sealed()) {
            throw refusal("a restore or a copy has changed the member's scores since");
        }
        if (++tries > MAX_TRIES) {
            throw new LeaderboardException(
                    describe() + ", because the member keeps writing. Suspend the member, and revoke again");
        }
        return revoke(log, index).thenApply(applied -> {
            revokedAny |= applied;
            tries -= applied ? 1 : 0;
            return !applied || due.length > 1;
        });
    }

    /** A write that was started just before this call may still be in the shard's queue. One that cannot apply goes in behind it. */
    private CompletableFuture<Boolean> afterQueuedWrites(MemberLog log) {
        if (tries++ > 0) {
            throw new LeaderboardException(describe() + ", because it is not in the member's log. " + reachOf(log));
        }
        MemberLog neverFits = new MemberLog(memberBytes, List.of(), 0, new byte[2]);
        return apply(Write.ofLog(neverFits)).thenApply(ignored -> true);
    }

    private String reachOf(MemberLog log) {
        return log.entries().isEmpty()
                ? "That has no entry since " + logs.keptSince()
                : "That goes back to "
                        + Instant.ofEpochMilli(log.entries().get(0).receivedMillis());
    }

    private CompletableFuture<Boolean> revoke(MemberLog log, int index) {
        return new OpenRows(shardSet, memberBytes)
                .read(log.entries().get(index).targets())
                .thenCompose(present -> {
                    try {
                        return apply(plan(log, index, present));
                    } catch (Replay.Impossible e) {
                        // The rows may only be newer than the log.
                        return logs.read(memberBytes).thenApply(later -> {
                            if (log.fits(later.stamp())) {
                                throw refusal(String.valueOf(e.getMessage()));
                            }
                            return false;
                        });
                    }
                });
    }

    private Write plan(MemberLog log, int index, List<OpenRows.Found> present) {
        long usedMillis = board.clockCheck().usedAt(board.now().toEpochMilli());
        Replay replay = new Replay(board.state().rules(), log, index, usedMillis);
        Map<String, TableRow> expected = new HashMap<>();
        Map<String, TableRow> rows = new HashMap<>();
        for (OpenRows.Found found : present) {
            Table table = found.table();
            if (table.role() != Table.Role.ATTEMPTS) {
                expected.compute(table.name(), (name, none) -> found.row());
                rows.compute(table.name(), (name, none) -> replay.rowInPlaceOf(table, found.edition(), found.row()));
            }
        }
        return Write.of(
                new Write.Rewrite(log.with(replay.entries(), log.sealed()), expected, rows),
                EventDigest.of(memberBytes, id),
                present.stream().map(OpenRows.Found::table).toList(),
                usedMillis);
    }

    private CompletableFuture<Boolean> apply(Write write) {
        return shardSet.writer()
                .apply(List.of(write))
                .thenApply(acks -> acks.get(0).isApplied());
    }

    private LeaderboardException refusal(String cause) {
        return new LeaderboardException(describe() + ", because " + cause + ". Correct the score with set");
    }

    private String describe() {
        return "cannot revoke " + Limits.quote(id) + " of " + Limits.quote(member) + " on " + shardSet;
    }
}
