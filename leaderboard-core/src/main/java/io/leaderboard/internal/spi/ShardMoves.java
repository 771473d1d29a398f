package io.leaderboard.internal.spi;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Changes a shard's revision, and copies a parent shard to its children while it is in use.
 *
 * <p>While {@link io.leaderboard.internal.model.Rules#tracked()} is set, a parent notes every key that changes. The copy goes in
 * rounds: list some notes, read those keys, load them into the children, clear the notes. Raising the parent to the next revision
 * seals it, and from then on any number of callers may run the last rounds together. Every operation is bounded and idempotent.
 */
public interface ShardMoves {
    /** How the token of a child begins, for as long as it is being filled. */
    String LOADING = "loading-";

    /**
     * The note that a key has changed. An empty key stands for the whole part.
     *
     * @param round the last round that had begun by then
     */
    record Change(String part, byte[] key, long round) {}

    /**
     * The oldest notes of a parent.
     *
     * @param token what its children must be prepared with. A parent that is dropped and made again has another
     * @param backlog how many notes there are in all
     * @param inherited what {@link #open} gives a child, in the store's own form
     */
    record Round(String token, long number, boolean sealed, List<Change> changes, long backlog, Object inherited) {}

    /** A key and its value, in the store's own form. */
    record Row(byte[] key, @Nullable Object value) {}

    /**
     * Rows of one part.
     *
     * @param cursor where a scan goes on, or {@link Scan#START} at its end
     * @param edition that of a table, or -1 if there is no such table
     */
    record Rows(List<Row> rows, String cursor, long edition) {}

    /** Raises a shard that exists to the caller's revision, unless it is a child that is being filled. */
    CompletableFuture<Void> revise(Shard shard, boolean keepChanges);

    /** Begins a round. The parent takes the token if it has none. Empty if it does not exist, or its members have moved. */
    CompletableFuture<Optional<Round>> nextRound(Shard parent, String token, boolean sealed);

    /** Notes that these parts must be copied as a whole. */
    CompletableFuture<Void> noteWhole(Shard parent, List<String> parts);

    /** Clears a round's notes, except those whose keys have changed again since it began. */
    CompletableFuture<Void> clear(Shard parent, Round round);

    /** Reads some keys, or without any one step of a scan. */
    CompletableFuture<Rows> read(Shard parent, Part part, List<byte[]> keys, String cursor);

    /** Works like {@link #read}, for another board or store. It leaves out keys that have no value. */
    CompletableFuture<Exported> export(Shard shard, Part part, List<byte[]> keys, String cursor);

    /**
     * Stores up to 500 counts of attempts, event ids or marks, and returns false if the shard is not open. Event ids and marks never fall.
     *
     * @param once if set, counts are added instead of replaced, unless the mark of its source has reached its end
     */
    CompletableFuture<Boolean> put(Shard shard, Part part, List<Exported.Entry> entries, Write.@Nullable Step once);

    /** Empties a child's table, once for each note that it must be copied as a whole. Answers as {@link #load} does. */
    CompletableFuture<Boolean> empty(Shard child, Round round, Change whole, long edition);

    /** Returns false, and does nothing, if the child lacks the round's token or has seen a later round. */
    CompletableFuture<Boolean> load(Shard child, Round round, Part part, List<Row> rows);

    /** Gives a child its owner, and puts it to use. Answers as {@link #load} does. */
    CompletableFuture<Boolean> open(Shard child, Round round, String owner);

    /** Records that all of a parent's children are in use. */
    CompletableFuture<Void> markMoved(Shard parent);

    /** Removes what such a parent has beside its tables, except what answers late callers. */
    CompletableFuture<Void> retire(Shard parent);
}
