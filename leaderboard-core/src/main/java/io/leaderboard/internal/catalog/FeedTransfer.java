package io.leaderboard.internal.catalog;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.StoredKind;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** What a backup, a restore or a copy tells a board's consumers: when to wait, and where to go on afterwards. */
public record FeedTransfer(Registration board) {
    /** The consumers write nothing while this lease of the board is held. */
    public static final String LEASE = "transfer";

    /** Returns whether a backup is reading the board, or a restore or a copy has yet to fill it. */
    public CompletableFuture<Boolean> isUnderWay() {
        ShardSetAddress root = ShardSetAddress.root(board);
        return board.backend()
                .leases()
                .isHeld(root.leaseName(LEASE))
                .thenCombine(root.records(StoredKind.COPY_HOLDS).page(""), (held, holds) -> held || !holds.isEmpty());
    }

    /**
     * Returns, by source, the offset below which the loaded data has every record. A group's checkpoint says nothing about that
     * data, so such an offset holds until a consumer has made it its checkpoint.
     */
    public CompletableFuture<Map<String, Long>> resumeOffsets() {
        return records()
                .all()
                .thenApply(all -> all.entrySet().stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, record -> Ledger.parseNumber(record.getValue()))));
    }

    /** Removes offsets that checkpoints have taken the place of. */
    public CompletableFuture<Void> resumed(Map<String, Long> offsets) {
        return Futures.forAll(
                offsets.entrySet(),
                offset -> records().swap(offset.getKey(), offset.getValue().toString(), null));
    }

    private Ledger records() {
        return board.records(StoredKind.RESUME_OFFSETS);
    }
}
