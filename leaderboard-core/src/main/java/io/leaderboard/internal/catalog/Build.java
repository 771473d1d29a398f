package io.leaderboard.internal.catalog;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.JobThreads;
import io.leaderboard.internal.concurrent.JobThreads.Lane;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.spi.TableAdmin;
import io.leaderboard.internal.value.StoredText;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * The record of a ranking that is being built to replace a table. Until the build is committed, any instance may call
 * it off. After that, any instance may finish it. The methods that return no future block.
 *
 * @param edition the edition that the table will have, or 0 while the build is not committed
 */
public record Build(ShardSet shardSet, Table live, String token, long edition) {

    public static Ledger records(ShardSet shardSet) {
        return shardSet.records(StoredKind.BUILDS);
    }

    private static CompletableFuture<Optional<Build>> find(ShardSet shardSet, Table live) {
        Function<String[], Build> read = parts -> new Build(shardSet, live, parts[0], Long.parseLong(parts[1]));
        Function<String, Build> parse =
                text -> StoredText.words("record of a replacement of " + shardSet, text, 2, read, Build::text);
        return records(shardSet).get(live.name()).thenApply(found -> found.map(parse));
    }

    /** Ends the table's build: finishes it if it is committed, and otherwise calls it off. */
    public static void resolve(ShardSet shardSet, Table live) {
        Build found;
        // Another instance may change the record meanwhile.
        while ((found = Futures.await(find(shardSet, live)).orElse(null)) != null) {
            if (found.isCommitted()) {
                found.finish();
            } else {
                found.callOff();
            }
        }
    }

    /** Finishes the table's swap for a reader that has met it, if the build is committed. */
    public static CompletableFuture<Void> helpSwapping(ShardSet shardSet, Table live) {
        JobThreads threads = shardSet.board().backend().scheduler().jobThreads();
        return find(shardSet, live)
                .thenCompose(found -> found.filter(Build::isCommitted)
                        .map(build -> threads.handOff(Lane.MET, shardSet.board().name(), build::finish))
                        .orElseGet(Futures::done));
    }

    public Table staged() {
        return live.staged(token);
    }

    private boolean isCommitted() {
        return edition > 0;
    }

    public boolean begin() {
        return Futures.await(records(shardSet).replace(live.name(), null, text()));
    }

    /** Returns the committed build, unless this one has been called off. */
    public Optional<Build> commit(long nextEdition) {
        Build committed = new Build(shardSet, live, token, nextEdition);
        boolean ours = Futures.awaitWrite(records(shardSet).replace(live.name(), text(), committed.text()));
        return ours ? Optional.of(committed) : Optional.empty();
    }

    public void finish() {
        Futures.awaitWrite(shardSet.shards().onEach(shard -> promote(shard, /* confirmed= */ false)));
        Futures.awaitWrite(records(shardSet).swap(live.name(), text(), null));
    }

    private CompletableFuture<Void> promote(Shard shard, boolean confirmed) {
        TableAdmin tables = shardSet.shards().tables();
        return tables.promote(shard, staged(), live, edition, confirmed)
                .thenCompose(waits -> !waits
                        ? Futures.done()
                        : records(shardSet)
                                .get(live.name())
                                .thenCompose(record -> record.equals(Optional.of(text()))
                                        ? promote(shard, /* confirmed= */ true)
                                        : tables.dropTable(shard, staged().name())));
    }

    /** Does nothing if the build has been committed meanwhile. */
    public void callOff() {
        Optional<String> after = Futures.await(records(shardSet).swap(live.name(), text(), null));
        if (!after.orElse("").startsWith(token + " ")) {
            Futures.await(shardSet.shards().dropTable(staged().name()));
        }
    }

    private String text() {
        return token + " " + edition;
    }
}
