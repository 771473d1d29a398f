package io.leaderboard.internal.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Nanos;
import io.leaderboard.internal.board.Board;
import io.leaderboard.internal.board.Scope;
import io.leaderboard.internal.read.Bookmark;
import io.leaderboard.internal.read.Entry;
import io.leaderboard.internal.read.Format;
import io.leaderboard.internal.read.Page;
import io.leaderboard.internal.read.Reader;
import io.leaderboard.internal.read.StoredSource;
import io.leaderboard.internal.store.Ack;
import io.leaderboard.internal.store.Position;
import io.leaderboard.internal.store.Table;
import io.leaderboard.internal.store.Write;
import io.leaderboard.internal.write.BoardWriter;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Copies and compares one table of two boards, a page at a time. */
final class TableCopier {
    private static final int PAGE = 1_000;

    /** Hears of each page. */
    interface Counter {
        void add(long members, long skipped);
    }

    private final Scope from;
    private final Scope to;
    private final Board source;
    private final Board target;
    private final Table table;
    private final Counter counter;

    TableCopier(Scope from, Scope to, Table table, Counter counter) {
        this.from = from;
        this.to = to;
        this.table = table;
        this.counter = counter;
        source = from.board();
        target = to.board();
    }

    long size() {
        return Futures.await(reader(from).size(), false);
    }

    void copy() {
        BoardWriter writer = new BoardWriter(to);
        eachPage(positions -> {
            List<Write> writes = positions.stream().map(this::writeOf).toList();
            long skipped = 0;
            for (Ack ack : Futures.await(writer.apply(writes), true)) {
                if (ack.failure() != null) {
                    throw ack.failure();
                }
                skipped += ack.status() == Ack.Status.APPLIED ? 0 : 1;
            }
            return skipped;
        });
    }

    void verify(Consumer<String> report) {
        long expected = size();
        long actual = Futures.await(reader(to).size(), false);
        if (expected != actual) {
            report.accept("the source has " + expected + " members but the target has " + actual);
        }
        eachPage(positions -> {
            compare(positions, report);
            return 0;
        });
    }

    private void compare(List<Position> originals, Consumer<String> report) {
        Map<String, Position> copies = new HashMap<>();
        List<byte[]> members =
                originals.stream().map(source.codec()::memberBytes).toList();
        Futures.await(reader(to).among(members), false)
                .forEach(copy -> copies.put(target.codec().member(copy), copy));
        for (Position original : originals) {
            String member = source.codec().member(original);
            Position copy = copies.get(member);
            long[] score = scoreInTarget(original);
            if (copy == null) {
                report.accept("'" + member + "' is missing from the target");
            } else if (score == null
                    || target.codec()
                                    .compare(
                                            copy,
                                            target.codec()
                                                    .place(
                                                            score,
                                                            source.codec().nanos(original),
                                                            member.getBytes(UTF_8)))
                            != 0) {
                report.accept("'" + member + "' has " + describe(source, original) + " in the source but "
                        + describe(target, copy) + " in the target");
            }
        }
    }

    /** The action returns how many of a page's members it skipped. */
    private void eachPage(ToLongFunction<List<Position>> action) {
        Reader reader = reader(from);
        Page page = Futures.await(reader.page(0, PAGE), false);

        while (true) {
            // A page lacks the flag for sums of only zeros, which a look-up has.
            List<byte[]> members = page.rows().stream()
                    .map(row -> source.codec().memberBytes(row.position()))
                    .toList();
            List<Position> positions = Futures.await(reader.among(members), false);
            counter.add(members.size(), action.applyAsLong(positions));
            if (!page.hasNext() || members.isEmpty()) {
                return;
            }
            page = Futures.await(
                    reader.page(new Bookmark(page.rows().get(members.size() - 1).position(), true, null), PAGE), false);
        }
    }

    private Write writeOf(Position position) {
        long[] score = scoreInTarget(position);
        long nanos = source.codec().nanos(position);
        if (score == null || !target.codec().holds(Nanos.toInstant(nanos))) {
            throw new LeaderboardException("board '" + target.name() + "' cannot hold '"
                    + source.codec().member(position) + "' with " + describe(source, position) + ": its encoding is "
                    + target.definition().encoding() + " with "
                    + target.definition().decimals() + " decimal(s)");
        }
        return new Write(
                position.onlyZeros() ? Write.Kind.PUT_ZEROS : Write.Kind.PUT,
                source.codec().memberBytes(position),
                score,
                nanos,
                null,
                List.of(table),
                target.options().clock().millis());
    }

    /** Returns null if the target cannot hold it. */
    private long @Nullable [] scoreInTarget(Position position) {
        long factor = BigInteger.TEN
                .pow(target.definition().decimals() - source.definition().decimals())
                .longValueExact();
        try {
            long[] score = Arrays.stream(source.codec().score(position))
                    .map(value -> Math.multiplyExact(value, factor))
                    .toArray();
            return target.codec().holds(score) ? score : null;
        } catch (ArithmeticException tooLarge) {
            return null;
        }
    }

    private static String describe(Board board, Position position) {
        Entry entry = new Entry(Format.of(board), position, 0);
        return entry.score() + " at " + entry.achievedAt();
    }

    private Reader reader(Scope scope) {
        return new Reader(
                new StoredSource(scope, table),
                Format.of(scope.board()),
                scope.board().now());
    }
}
