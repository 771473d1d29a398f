package io.leaderboard.examples.replay.input;

import io.leaderboard.cli.output.Text;
import io.leaderboard.examples.cli.UserError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The row that names the columns. The {@code times} are none, one, or a date and then a time of day. */
record Header(
        ColumnNames chosen,
        long line,
        char separator,
        List<String> titles,
        int member,
        List<Integer> values,
        List<Integer> times,
        Map<Integer, List<String>> where) {
    private static final int MOST_VALUES = 5;

    /** Returns the header that this row is, if it names a member and a value. */
    static Optional<Header> of(ColumnNames chosen, long line, char separator, List<String> titles) {
        if (!chosen.missingFrom(titles).isEmpty()) {
            return Optional.empty();
        }
        List<String> names = titles.stream().map(ColumnNames::plain).toList();
        List<Integer> values = new ArrayList<>(List.of(only(line, titles, chosen.findValue(titles, 1), "value")));
        for (int number = 2; number <= 9; number++) {
            List<Integer> found = chosen.findValue(titles, number);
            if (found.isEmpty()) {
                continue;
            }
            if (number > MOST_VALUES) {
                throw UserError.atLine(line, "a board has at most " + MOST_VALUES + " value columns");
            }
            if (values.size() != number - 1) {
                throw UserError.atLine(line, "there is a column value" + number + " but no value" + (number - 1));
            }
            values.add(only(line, titles, found, "value" + number));
        }
        List<Integer> times = chosen.findTime(titles);
        if (times.stream().map(names::get).sorted().toList().equals(List.of("date", "time"))) {
            times = List.of(names.indexOf("date"), names.indexOf("time"));
        } else if (!times.isEmpty()) {
            times = List.of(only(line, titles, times, "timestamp"));
        }
        Map<Integer, List<String>> where = new HashMap<>();
        chosen.where()
                .forEach((name, cells) -> where.computeIfAbsent(
                                only(line, titles, ColumnNames.findNamed(titles, name), "where"),
                                column -> new ArrayList<>())
                        .addAll(cells));
        int member = only(line, titles, chosen.findMember(titles), "member");
        return Optional.of(new Header(chosen, line, separator, titles, member, values, times, where));
    }

    /** Returns the columns that are no part of an event. */
    IntStream others() {
        return IntStream.range(0, titles.size())
                .filter(column -> column != member && !values.contains(column) && !times.contains(column))
                .filter(column -> !titles.get(column).isEmpty());
    }

    boolean selects(Row row) {
        return where.entrySet().stream().allMatch(rule -> rule.getValue().contains(row.text(rule.getKey())));
    }

    /** Refuses a row that an unquoted separator has shifted, which would turn 1,200 into 1. */
    void checkWidth(Row row) {
        int named = titles.size();
        while (titles.get(named - 1).isEmpty()) {
            named--;
        }
        boolean spills = row.cells().stream().skip(named).anyMatch(cell -> !cell.isEmpty());
        if (spills || (row.cells().size() > titles.size() && others().findAny().isPresent())) {
            throw new BadRow("the row has " + row.cells().size() + " cells but the header names " + named
                    + "; put quotes around a cell that contains " + Text.quote(String.valueOf(separator)));
        }
    }

    private static int only(long line, List<String> titles, List<Integer> found, String role) {
        if (found.size() > 1) {
            throw UserError.atLine(
                    line,
                    "both " + Text.quote(titles.get(found.get(0))) + " and " + Text.quote(titles.get(found.get(1)))
                            + " could be the " + (role.equals("where") ? "column" : role) + "; choose one with --"
                            + (role.equals("timestamp") ? "time" : role.replaceAll("\\d", ""))
                            + ", or rename the other");
        }
        return found.get(0);
    }
}
