package io.leaderboard.internal.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.LeaderboardException;
import io.leaderboard.Progress;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Nanos;
import io.leaderboard.internal.board.Board;
import io.leaderboard.internal.board.Definition;
import io.leaderboard.internal.handle.BoardHandle;
import io.leaderboard.internal.read.Bookmark;
import io.leaderboard.internal.read.Entry;
import io.leaderboard.internal.read.Format;
import io.leaderboard.internal.read.Page;
import io.leaderboard.internal.read.Reader;
import io.leaderboard.internal.read.StoredSource;
import io.leaderboard.internal.write.BoardWriter;
import io.leaderboard.spi.Ack;
import io.leaderboard.spi.Position;
import io.leaderboard.spi.Shard;
import io.leaderboard.spi.Table;
import io.leaderboard.spi.Write;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Copies and compares two boards a page at a time. */
public final class Copier {
    private static final int PAGE = 1_000;
    private static final int MAX_DIFFERENCES = 100;

    private final Board source;
    private final Board target;
    private final BoardWriter writer;
    private final Consumer<Progress> progress;

    public Copier(BoardHandle source, BoardHandle target, Consumer<Progress> progress) {
        this.source = source.board();
        this.target = target.board();
        this.writer = target.writer();
        this.progress = progress;
    }

    public static void checkCompatible(Board source, Board target) {
        Definition from = source.definition();
        Definition to = target.definition();
        if (!from.orders().equals(to.orders())) {
            throw new IllegalArgumentException(
                    "the source's order is " + from.orders() + ", but the target's is " + to.orders());
        }
        if (to.decimals() < from.decimals()) {
            throw new IllegalArgumentException(
                    "the source keeps " + from.decimals() + " decimal(s), but the target only " + to.decimals());
        }
    }

    public Progress copy() {
        for (String member : bans(source)) {
            Futures.await(writer.change(Write.Kind.BAN, member), true);
        }
        Table table = Table.ALL_TIME;
        return eachPage(table, positions -> {
            List<Write> writes =
                    positions.stream().map(position -> writeOf(table, position)).toList();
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

    public List<String> verify() {
        List<String> differences = new ArrayList<>();
        Consumer<String> report = difference -> {
            if (differences.size() < MAX_DIFFERENCES) {
                differences.add(difference);
            }
        };
        Set<String> unbanned = bans(source);
        unbanned.removeAll(bans(target));
        unbanned.forEach(member -> report.accept("'" + member + "' is banned in the source but not in the target"));

        Table table = Table.ALL_TIME;
        long expected = Futures.await(reader(source, table).size(), false);
        long actual = Futures.await(reader(target, table).size(), false);
        if (expected != actual) {
            report.accept("the source has " + expected + " members but the target has " + actual);
        }
        eachPage(table, positions -> {
            compare(table, positions, report);
            return 0;
        });
        return List.copyOf(differences);
    }

    private void compare(Table table, List<Position> originals, Consumer<String> report) {
        Map<String, Position> copies = new HashMap<>();
        List<byte[]> members =
                originals.stream().map(source.codec()::memberBytes).toList();
        Futures.await(reader(target, table).among(members), false)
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
    private Tally eachPage(Table table, ToLongFunction<List<Position>> action) {
        Reader reader = reader(source, table);
        Page page = Futures.await(reader.page(0, PAGE), false);
        Tally tally = new Tally(0, page.total(), 0);
        while (true) {
            // A page lacks the flag for sums of only zeros, which a look-up has.
            List<byte[]> members = page.rows().stream()
                    .map(row -> source.codec().memberBytes(row.position()))
                    .toList();
            List<Position> positions = Futures.await(reader.among(members), false);
            tally = tally.plus(members.size(), action.applyAsLong(positions));
            progress.accept(tally);
            if (!page.hasNext() || members.isEmpty()) {
                return tally;
            }
            page = Futures.await(
                    reader.page(new Bookmark(page.rows().get(members.size() - 1).position(), true, null), PAGE), false);
        }
    }

    private Write writeOf(Table table, Position position) {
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

    private static Set<String> bans(Board board) {
        Set<String> bans = new TreeSet<>();
        for (Shard shard : board.shards()) {
            Futures.await(board.backend().admin().bans(shard), false)
                    .forEach(member -> bans.add(new String(member, UTF_8)));
        }
        return bans;
    }

    private static Reader reader(Board board, Table table) {
        return new Reader(
                new StoredSource(board, table),
                Format.of(board),
                board.options().clock().instant());
    }
}
