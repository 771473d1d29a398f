package io.leaderboard.examples.replay;

import io.leaderboard.RankEntry;
import io.leaderboard.Ranking;
import io.leaderboard.cli.output.Spreadsheets;
import io.leaderboard.cli.output.Table;
import io.leaderboard.cli.output.Terminal;
import io.leaderboard.cli.output.Text;
import io.leaderboard.examples.replay.input.Durations;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Writes the best {@code limit} entries of a ranking. */
record Report(Ranking ranking, long limit, int columns, IntPredicate isDuration, Terminal terminal) {
    void table(boolean withTimes) throws IOException {
        Table<RankEntry> table =
                new Table<RankEntry>().number("rank", RankEntry::rank).text("member", RankEntry::member);
        for (int index = 0; index < columns; index++) {
            int column = index;
            table.number(Spreadsheets.scoreTitle(column), entry -> score(entry, column));
        }
        if (withTimes) {
            table.text("achieved", entry -> entry.achievedAt().toString());
        }
        table.print(terminal, this::entries);
    }

    void csv() throws IOException {
        List<String> titles = new ArrayList<>(List.of("rank", "member"));
        for (int column = 0; column < columns; column++) {
            titles.add(Spreadsheets.scoreTitle(column));
        }
        Spreadsheets.CSV.printRecord(terminal.out(), titles.toArray());
        long defused = 0;
        for (Iterator<RankEntry> each = entries().iterator(); each.hasNext(); ) {
            RankEntry entry = each.next();
            String member = Spreadsheets.asText(entry.member());
            defused += member.equals(entry.member()) ? 0 : 1;
            List<String> cells = new ArrayList<>(List.of(Long.toString(entry.rank()), member));
            for (int column = 0; column < columns; column++) {
                cells.add(score(entry, column));
            }
            Spreadsheets.CSV.printRecord(terminal.out(), cells.toArray());
        }
        if (defused > 0) {
            terminal.note("note: put an apostrophe before " + Text.count(defused, "member id")
                    + " that a spreadsheet would run as a formula");
        }
    }

    private Stream<RankEntry> entries() {
        return ranking.stream().limit(limit);
    }

    private String score(RankEntry entry, int column) {
        BigDecimal value = entry.score().decimalValue(column);
        return isDuration.test(column) ? Durations.format(value) : value.toPlainString();
    }
}
