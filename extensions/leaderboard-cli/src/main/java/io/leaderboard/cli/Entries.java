package io.leaderboard.cli;

import io.leaderboard.RankEntry;
import io.leaderboard.cli.output.Spreadsheets;
import io.leaderboard.cli.output.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Shows entries as a table or as JSON. */
final class Entries {
    private Entries() {}

    static Table<RankEntry> table(List<RankEntry> entries) {
        Table<RankEntry> table = new Table<RankEntry>()
                .number("rank", Entries::rank)
                .text("member", RankEntry::member)
                .number("score", RankEntry::score)
                .text("achieved", entry -> entry.achievedAt().toString());
        if (entries.stream().anyMatch(entry -> entry.metadata().isPresent())) {
            table.text("metadata", entry -> entry.metadata().orElse(""));
        }
        return table;
    }

    static String rank(RankEntry entry) {
        return entry.rank() + (entry.rankMargin() == 0 ? "" : " ±" + entry.rankMargin());
    }

    static Map<String, Object> json(RankEntry entry) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("rank", entry.rank());
        if (entry.rankMargin() > 0) {
            json.put("rankMargin", entry.rankMargin());
        }
        json.put("member", entry.member());
        for (int column = 0; column < entry.score().columns(); column++) {
            json.put(Spreadsheets.scoreTitle(column), entry.score().decimalValue(column));
        }
        json.put("achievedAt", entry.achievedAt().toString());
        entry.metadata().ifPresent(text -> json.put("metadata", text));
        return json;
    }
}
