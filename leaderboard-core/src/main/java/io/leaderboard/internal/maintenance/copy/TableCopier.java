package io.leaderboard.internal.maintenance.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Nanos;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.engine.read.Bookmark;
import io.leaderboard.internal.engine.read.Entry;
import io.leaderboard.internal.engine.read.Format;
import io.leaderboard.internal.engine.read.Page;
import io.leaderboard.internal.engine.read.Reader;
import io.leaderboard.internal.engine.read.Reads;
import io.leaderboard.internal.engine.write.BoardWriter;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.Write;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Copies and compares one table of two boards, a page at a time. */
final class TableCopier {
    private static final int PAGE = 1_000;

    /** Receives the counts of each page. */
    interface Counter {
        void add(long members, long skipped);
    }

    private final CopySide from;
    private final CopySide to;
    private final Reads originals;
    private final Reads copies;
    private final Board source;
    private final Board target;
    private final Period period;
    private final Counter counter;

    TableCopier(CopySide from, CopySide to, Period period, Counter counter) {
        this.from = from;
        this.to = to;
        this.period = period;
        this.counter = counter;
        source = from.board();
        target = to.board();
        originals = from.reads(period);
        copies = to.reads(period);
    }

    long size() {
        return Futures.await(originals.size(), false);
    }

    void copy() {
        long size = size();
        BoardWriter writer = new BoardWriter(to.shardSet());
        eachPage(positions -> {
            List<Write> writes = positions.stream().map(this::writeOf).toList();
            long skipped = 0;
            for (Ack ack : Futures.await(writer.apply(writes), true)) {
                if (ack.failure() != null) {
                    throw ack.failure();
                }
                if (ack.status() == Ack.Status.CLOSED) {
                    throw new LeaderboardException(
                            "period " + period.span().id() + " of " + to.shardSet() + " was closed during the copy");
                }
                skipped += ack.status() == Ack.Status.APPLIED ? 0 : 1;
            }
            return skipped;
        });
        if (period.isOverFor(Duration.ZERO, source.now()) && size() < size) {
            throw new LeaderboardException(
                    "period " + period.span().id() + " of " + from.shardSet()
                            + " was purged or changed during the copy; stop the source's housekeeping, and copy into a new board");
        }
    }

    /** Reports what {@link #copy} would change. The target may lack members that it has banned or has no room for. */
    void findUncopied(Consumer<String> report) {
        Set<String> banned = to.bans();
        int cap = target.definition().cap();
        boolean full = cap > 0 && Futures.await(copies.size(), false) >= cap;
        compare(member -> full || banned.contains(member), report);
    }

    void verify(Consumer<String> report) {
        long expected = size();
        long actual = Futures.await(copies.size(), false);
        if (expected != actual) {
            report.accept("the source has " + expected + " members but the target has " + actual);
        }
        compare(member -> false, report);
    }

    private void compare(Predicate<String> mayLack, Consumer<String> report) {
        eachPage(page -> {
            comparePage(page, mayLack, report);
            return 0;
        });
    }

    private void comparePage(List<Position> page, Predicate<String> mayLack, Consumer<String> report) {
        Map<String, Position> found = new HashMap<>();
        List<byte[]> members = page.stream().map(source.codec()::memberBytes).toList();
        Futures.await(copies.run(reader -> reader.among(members)), false)
                .forEach(copy -> found.put(target.codec().member(copy), copy));
        for (Position original : page) {
            String member = source.codec().member(original);
            Position copy = found.get(member);
            long[] score = scoreInTarget(original);
            if (copy == null) {
                if (!mayLack.test(member)) {
                    report.accept("'" + member + "' is missing from the target");
                }
            } else if (score == null || !isAt(copy, score, source.codec().nanos(original), member)) {
                report.accept("'" + member + "' has " + describe(source, original) + " in the source but "
                        + describe(target, copy) + " in the target");
            } else if (target.definition().metadata() && !copy.metadata().equals(original.metadata())) {
                report.accept("'" + member + "' has other metadata in the target");
            }
        }
    }

    private boolean isAt(Position copy, long[] score, long nanos, String member) {
        return target.codec().compare(copy, target.codec().place(score, nanos, member.getBytes(UTF_8))) == 0;
    }

    /** The action returns how many of a page's members it skipped. */
    private void eachPage(ToLongFunction<List<Position>> action) {
        boolean ordered = source.definition().exactTop() == 0 || Futures.await(originals.run(Reader::isOrdered), false);
        if (ordered && pageInOrder(action)) {
            return;
        }
        int shards = source.definition().shards();
        for (int shard = 0; shard < shards; shard++) {
            scan(shard, action);
        }
        if (shards != source.definition().shards()) {
            throw new LeaderboardException(from.shardSet() + " got more shards during the copy; run the copy again");
        }
    }

    private void scan(int shard, ToLongFunction<List<Position>> action) {
        Scan step = Scan.EMPTY;
        do {
            String cursor = step.cursor();
            step = Futures.await(originals.run(reader -> reader.source().scan(shard, cursor)), false);
            counter.add(step.positions().size(), action.applyAsLong(step.positions()));
        } while (!step.isLast());
    }

    /** Returns false if the table has got an edge meanwhile. */
    private boolean pageInOrder(ToLongFunction<List<Position>> action) {
        Page page = Futures.await(originals.top(PAGE), false);
        while (true) {
            // A page does not say whether a sum consists only of zeros, so the members are looked up again.
            List<byte[]> members = page.rows().stream()
                    .map(row -> source.codec().memberBytes(row.position()))
                    .toList();
            List<Position> positions = Futures.await(originals.run(reader -> reader.among(members)), false);
            counter.add(members.size(), action.applyAsLong(positions));
            if (!page.hasNext() || members.isEmpty()) {
                return !page.capped();
            }
            Bookmark last = new Bookmark(page.rows().get(members.size() - 1).position(), true, null);
            page = Futures.await(originals.run(reader -> reader.page(last, PAGE)), false);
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
                        position.onlyZeros() ? Write.Kind.PUT_ZEROS : Write.Kind.COPY,
                        source.codec().memberBytes(position),
                        score,
                        nanos,
                        null,
                        List.of(period.table()),
                        target.clockCheck().usedAt(target.options().clock().millis()))
                .withMetadata(target.definition().metadata() ? position.metadata() : "");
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
}
