package io.leaderboard.internal.archive;

import io.leaderboard.LeaderboardException;
import io.leaderboard.Progress;
import io.leaderboard.archive.ArchiveException;
import io.leaderboard.archive.Tier;
import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.internal.calls.Listeners;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.model.Tiers;
import java.security.SecureRandom;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/**
 * Puts a period into a tier.
 *
 * @param leaseCheck throws if another instance may have taken over
 */
public record Mover(Board board, Tier tier, Runnable leaseCheck) {
    private static final SecureRandom IDS = new SecureRandom();

    private record Counted(long done, long total, long skipped) implements Progress {}

    /** Makes sure that the tier holds exactly one copy of the source, which is published and has just been verified. */
    public void ensure(Rows rows) {
        Manifest original = rows.manifest();
        long wanted = Math.min(original.rows(), Tiers.rowsKept(tier));
        List<Copy> earlier = Copy.allOf(tier.archive(), original.series(), original.startMillis());
        List<Copy> published =
                earlier.stream().filter(copy -> copy.manifest().isPublished()).toList();
        Rows source =
                published.isEmpty() ? rows : rows.inFormatOf(published.get(0).manifest());
        Copy kept = null;
        for (Copy copy : published) {
            checkSamePeriod(source, copy.manifest());
            if (kept == null && copy.manifest().rows() >= wanted && copy.isIntact()) {
                kept = copy;
            }
        }
        // Drafts are deleted first, so that failed attempts do not pile up. Published copies stay until a better one is
        // ready.
        earlier.stream().filter(copy -> !copy.manifest().isPublished()).forEach(this::delete);
        Copy whole = kept == null ? write(source, wanted) : kept;
        published.stream().filter(copy -> !copy.equals(whole)).forEach(this::delete);
        leaseCheck.run();
    }

    private void checkSamePeriod(Rows source, Manifest found) {
        Manifest original = source.manifest();
        if (found.id() == original.id()) {
            throw new LeaderboardException(
                    "two tiers of board '" + board.name() + "' are the same place: " + tier.archive());
        }
        // A copy may have more rows than the source if a tier was capped later. Only the rows that both have are
        // compared.
        long shared = Math.min(found.rows(), original.rows());
        if (found.total() != original.total()
                || !found.format().equals(original.format())
                || !Checksum.of(source, shared).equals(checksumOf(found, shared))) {
            throw new LeaderboardException(tier.archive() + " already has another ranking for "
                    + Copy.describe(original)
                    + ". Both are kept. If the store was restored from an older dump, accept that loss, and the archived one holds."
                    + " Otherwise History.erase removes the archived one");
        }
    }

    private String checksumOf(Manifest copy, long rows) {
        return rows == copy.rows() ? copy.checksum() : Checksum.of(new Copy(tier.archive(), copy), rows);
    }

    /** Writes, verifies and publishes a new copy of the first rows. */
    Copy write(Rows source, long count) {
        Manifest from = source.manifest();
        Manifest draft = Copy.draftOf(from, IDS.nextLong(1, Long.MAX_VALUE), from.format(), count, from.total());
        Checksum checksum = new Checksum();
        tier.archive().write(draft, watched(source.batches(count), rows -> {
            checksum.add(rows);
            report(draft, rows.get(rows.size() - 1).ordinal() + 1);
        }));
        if (draft.hasMetadata()) {
            tier.archive().writeMetadata(draft, watched(source.metadata(count), checksum::addMetadata));
        }
        Manifest manifest = draft.withChecksum(checksum.finish());
        Copy copy = new Copy(tier.archive(), manifest);
        if (!copy.isIntact()) {
            throw new ArchiveException(
                    tier.archive() + " did not give back what was written of " + Copy.describe(draft));
        }
        leaseCheck.run();
        tier.archive().publish(manifest);
        if (!Copy.allOf(tier.archive(), from.series(), from.startMillis()).contains(copy)) {
            throw new ArchiveException(
                    tier.archive() + " does not list " + Copy.describe(draft) + " after publishing it");
        }
        return copy;
    }

    /** Checks the lease before each batch, and shows the batch to an observer. */
    private <T> Iterator<T> watched(Iterator<T> batches, Consumer<T> observer) {
        return Paged.iterator(batches::hasNext, () -> {
            leaseCheck.run();
            T batch = batches.next();
            observer.accept(batch);
            return batch;
        });
    }

    private void delete(Copy copy) {
        leaseCheck.run();
        copy.delete();
    }

    private void report(Manifest draft, long done) {
        Listeners.tell(() -> board.registration()
                .options()
                .listener()
                .onArchiving(
                        board.name(), draft.series().partition(), draft.period(), new Counted(done, draft.rows(), 0)));
    }
}
