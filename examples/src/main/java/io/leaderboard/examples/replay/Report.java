package io.leaderboard.examples.replay;

import io.leaderboard.RankEntry;
import io.leaderboard.Ranking;
import io.leaderboard.examples.cli.Table;
import io.leaderboard.examples.cli.Terminal;
import io.leaderboard.examples.cli.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;

/** Writes the best {@code limit} entries of a ranking. */
record Report(Ranking ranking, long limit, int columns, Terminal terminal) {
    private static final CSVFormat CSV =
            CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();

    /** What a spreadsheet would evaluate. A plain number with a sign is harmless. */
    private static final Pattern FORMULA = Pattern.compile("(?![-+]\\d+(\\.\\d+)?\\z)\\s*[-+=@]");

    void table(boolean withTimes) throws IOException {
        Table<RankEntry> table =
                new Table<RankEntry>().number("rank", RankEntry::rank).text("member", RankEntry::member);
        for (int index = 0; index < columns; index++) {
            int column = index;
            table.number(title(column), entry -> score(entry, column));
        }
        if (withTimes) {
            table.text("achieved", entry -> entry.achievedAt().toString());
        }
        table.print(terminal, this::entries);
    }

    void csv() throws IOException {
        List<String> titles = new ArrayList<>(List.of("rank", "member"));
        for (int column = 0; column < columns; column++) {
            titles.add(title(column));
        }
        CSV.printRecord(terminal.out(), titles.toArray());
        long defused = 0;
        for (Iterator<RankEntry> each = entries().iterator(); each.hasNext(); ) {
            RankEntry entry = each.next();
            String member = entry.member();
            if (FORMULA.matcher(member).lookingAt()) {
                member = "'" + member;
                defused++;
            }
            List<String> cells = new ArrayList<>(List.of(Long.toString(entry.rank()), member));
            for (int column = 0; column < columns; column++) {
                cells.add(score(entry, column));
            }
            CSV.printRecord(terminal.out(), cells.toArray());
        }
        if (defused > 0) {
            terminal.note("note: put an apostrophe before " + Text.count(defused, "member id")
                    + " that a spreadsheet would run as a formula");
        }
    }

    private Stream<RankEntry> entries() {
        return ranking.stream().limit(limit);
    }

    private static String title(int column) {
        return column == 0 ? "score" : "score" + (column + 1);
    }

    private static String score(RankEntry entry, int column) {
        return entry.score().decimalValue(column).toPlainString();
    }
}
