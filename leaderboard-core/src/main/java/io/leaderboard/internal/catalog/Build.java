package io.leaderboard.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.StoredText;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * The record of a ranking that is being built to replace a table. Until the build is committed, any instance may call
 * it off. After that, any instance may finish it.
 *
 * @param edition the edition that the table will have, or 0 while the build is not committed
 */
public record Build(ShardSet shardSet, Table live, String token, long edition) {

    public static Ledger records(ShardSet shardSet) {
        return shardSet.records(StoredKind.BUILDS);
    }

    public static CompletableFuture<Optional<Build>> find(ShardSet shardSet, Table live) {
        Function<String[], Build> read = parts -> new Build(shardSet, live, parts[0], Long.parseLong(parts[1]));
        Function<String, Build> parse =
                text -> StoredText.words("record of a replacement of " + shardSet, text, 2, read, Build::text);
        return records(shardSet).get(live.name()).thenApply(found -> found.map(parse));
    }

    /** Ends the table's build: finishes it if it is committed, and otherwise calls it off. */
    public static CompletableFuture<Void> resolve(ShardSet shardSet, Table live) {
        return Futures.repeat(() -> find(shardSet, live)
                .thenCompose(found -> found.map(Build::end).orElseGet(() -> completedFuture(false))));
    }

    /** Returns true, because the caller must look again: another instance may have changed the record meanwhile. */
    private CompletableFuture<Boolean> end() {
        return (isCommitted() ? finish() : callOff()).thenApply(ignored -> true);
    }

    public Table staged() {
        return live.staged(token);
    }

    public boolean isCommitted() {
        return edition > 0;
    }

    public CompletableFuture<Boolean> begin() {
        return records(shardSet).replace(live.name(), null, text());
    }

    /** Returns the committed build, unless this one has been called off. Blocks. */
    public Optional<Build> commit(long nextEdition) {
        Build committed = new Build(shardSet, live, token, nextEdition);
        boolean ours = Futures.awaitWrite(records(shardSet).replace(live.name(), text(), committed.text()));
        return ours ? Optional.of(committed) : Optional.empty();
    }

    public CompletableFuture<Void> finish() {
        return shardSet.shards()
                .onEach(shard -> shardSet.shards().tables().promote(shard, staged(), live, edition))
                .thenCompose(ignored -> records(shardSet).swap(live.name(), text(), null))
                .thenAccept(ignored -> {});
    }

    /** Does nothing if the build has been committed meanwhile. */
    public CompletableFuture<Void> callOff() {
        return records(shardSet)
                .swap(live.name(), text(), null)
                .thenCompose(after -> after.orElse("").startsWith(token + " ")
                        ? Futures.done()
                        : shardSet.shards().dropTable(staged().name()));
    }

    private String text() {
        return token + " " + edition;
    }
}
