package io.leaderboard.internal.maintenance.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.read.Entry;
import io.leaderboard.internal.engine.read.Format;
import io.leaderboard.internal.engine.read.Reads;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.model.period.Period;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Compares one period of two boards as readers see it, a page at a time. Its methods block. */
record TableComparison(CopySide from, CopySide to, Period period) {
    /** Reports what a copy would change. The target may lack members that it has banned or has no room for. */
    void findUncopied(Consumer<String> report) {
        int cap = to.board().definition().cap();
        boolean full = cap > 0 && to.size(period) >= cap;
        compare(member -> full || to.isBanned(member), report, (members, skipped) -> {});
    }

    void verify(Consumer<String> report, Load.Counter counter) {
        long expected = from.size(period);
        long actual = to.size(period);
        if (expected != actual) {
            report.accept("the source has " + expected + " members but the target has " + actual);
        }
        compare(member -> false, report, counter);
    }

    private void compare(Predicate<String> mayLack, Consumer<String> report, Load.Counter counter) {
        Reads copies = to.reads(period);
        from.eachPage(period, page -> {
            comparePage(page, copies, mayLack, report);
            counter.add(page.size(), 0);
        });
    }

    private void comparePage(List<Position> page, Reads copies, Predicate<String> mayLack, Consumer<String> report) {
        Board source = from.board();
        Board target = to.board();
        ScoreCodec targetCodec = target.codec();
        Map<String, Position> found = new HashMap<>();
        List<byte[]> members = page.stream().map(source.codec()::memberBytes).toList();
        Futures.await(copies.run(reader -> reader.among(members)))
                .forEach(copy -> found.put(targetCodec.member(copy), copy));
        for (Position original : page) {
            String member = source.codec().member(original);
            Position copy = found.get(member);
            long nanos = source.codec().nanos(original);
            long[] score = new RowWrites(source.definition(), target, false)
                    .scaled(source.codec().score(original));
            if (copy == null) {
                if (!mayLack.test(member)) {
                    report.accept("'" + member + "' is missing from the target");
                }
            } else if (score == null
                    || targetCodec.compare(copy, targetCodec.place(score, nanos, member.getBytes(UTF_8))) != 0) {
                report.accept("'" + member + "' has " + describe(source, original) + " in the source but "
                        + describe(target, copy) + " in the target");
            } else if (target.definition().metadata() && !copy.metadata().equals(original.metadata())) {
                report.accept("'" + member + "' has other metadata in the target");
            }
        }
    }

    private static String describe(Board board, Position position) {
        Entry entry = new Entry(Format.of(board), position, 0);
        return entry.score() + " at " + entry.achievedAt();
    }
}
