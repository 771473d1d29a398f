package io.leaderboard.redis.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.ExactTop;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.value.Limits;
import io.leaderboard.internal.value.MemberHash;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.TableFormat;
import io.leaderboard.redis.internal.script.Template;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares the keys of one shard's table with each other, in bounded steps while it is in use. Its methods block. */
record TableCheck(RedisTables tables, Shard shard, Table table) {
    /** Rebuilds the sorted sets from the index, or the index from a sorted set that has everyone. */
    void repair() {
        for (String key : shard.rules().codec().needsIndex() ? List.of("ranks", "index") : List.<String>of()) {
            scan(key, true, reply -> {
                if (key.equals("index") && shard.rules().exactTop() != null) {
                    List<byte[]> sampled =
                            ids(reply, 1).filter(MemberHash::isSampled).toList();
                    Futures.awaitWrite(tables().addToSample(shard, table, sampled));
                }
            });
        }
    }

    /** Reports each fault in words, and after each step how many members it has looked at. */
    void check(Consumer<String> faults, LongConsumer progress) {
        Rules rules = shard.rules();
        String everyone = rules.codec().needsIndex() ? "index" : "ranks";
        for (String key : Stream.of(everyone, "ranks", rules.metadata() ? "metadata" : "ranks")
                .distinct()
                .toList()) {
            scan(key, false, reply -> {
                List<?> found = Replies.list(reply, 3);
                for (int i = 0; i < found.size(); i += 2) {
                    faults.accept(quote(Replies.bytes(found, i)) + " " + Replies.text(found, i + 1));
                }
                if (key.equals(everyone)) {
                    checkHashes(reply, faults);
                    progress.accept(Replies.list(reply, 1).size());
                }
            });
        }
    }

    private void checkHashes(List<Object> reply, Consumer<String> faults) {
        Set<ByteBuffer> sample = ids(reply, 2).map(ByteBuffer::wrap).collect(Collectors.toSet());
        ExactTop top = shard.rules().exactTop();
        // While an exact top is being switched on, its sample is not whole yet.
        boolean hasSample = top != null && !top.equals(ExactTop.ALL);
        ids(reply, 1).forEach(id -> {
            int home = MemberHash.shardOf(id, shard.id().count());
            if (home != shard.id().index()) {
                faults.accept(quote(id) + " belongs on shard " + home);
            }
            if (hasSample && MemberHash.isSampled(id) && !sample.contains(ByteBuffer.wrap(id))) {
                faults.accept(quote(id) + " is missing from the sample");
            }
        });
    }

    private void scan(String key, boolean repair, Consumer<List<Object>> step) {
        Keys.OfShard own = tables().keys().of(shard.id());
        String cursor = Scan.START;
        do {
            Args args = Args.on(own, shard).addAll(List.of(table.name(), repair ? "repair" : "", key, cursor));
            Stream.of("ranks", "index", "sample", "scores", "due", "metadata")
                    .forEach(part -> args.key(own.partOf(table.name(), part)));
            List<Object> reply = Futures.await(
                    tables().scripts().run(TableFormat.script(Template.CHECK, shard, table), args), repair);
            step.accept(reply);
            cursor = Replies.text(reply, 0);
        } while (!cursor.equals(Scan.START));
    }

    private static Stream<byte[]> ids(List<Object> reply, int index) {
        return Replies.list(reply, index).stream().map(byte[].class::cast);
    }

    private static String quote(byte[] id) {
        return Limits.quote(new String(id, UTF_8));
    }
}
