package io.leaderboard.examples.replay.input;

import io.leaderboard.cli.output.Text;
import io.leaderboard.examples.cli.UserError;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** The row that names the columns, and so says which cell holds what. */
record Header(
        ColumnNames chosen,
        long line,
        char separator,
        List<String> titles,
        int member,
        List<Integer> values,
        OptionalInt timestamp,
        OptionalInt timeOfDay) {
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
        List<Integer> time = chosen.findTime(titles);
        OptionalInt timeOfDay = OptionalInt.empty();
        if (time.stream().map(names::get).sorted().toList().equals(List.of("date", "time"))) {
            time = List.of(names.indexOf("date"));
            timeOfDay = OptionalInt.of(names.indexOf("time"));
        }
        return Optional.of(new Header(
                chosen,
                line,
                separator,
                titles,
                only(line, titles, chosen.findMember(titles), "member"),
                List.copyOf(values),
                time.isEmpty() ? OptionalInt.empty() : OptionalInt.of(only(line, titles, time, "timestamp")),
                timeOfDay));
    }

    /** Returns the titles of the columns that are not read. */
    List<String> ignored() {
        return IntStream.range(0, titles.size())
                .filter(column -> column != member && !values.contains(column))
                .filter(column -> column != timestamp.orElse(-1) && column != timeOfDay.orElse(-1))
                .mapToObj(titles::get)
                .filter(title -> !title.isEmpty())
                .toList();
    }

    /** Refuses a row that an unquoted separator has shifted, which would turn 1,200 into 1. */
    void checkWidth(Row row) {
        int named = titles.size();
        while (titles.get(named - 1).isEmpty()) {
            named--;
        }
        boolean spills = row.cells().stream().skip(named).anyMatch(cell -> !cell.isEmpty());
        if (spills || (row.cells().size() > titles.size() && !ignored().isEmpty())) {
            throw row.error("the row has " + row.cells().size() + " cells but the header names " + named
                    + "; put quotes around a cell that contains " + Text.quote(String.valueOf(separator)));
        }
    }

    private static int only(long line, List<String> titles, List<Integer> found, String role) {
        if (found.size() > 1) {
            throw UserError.atLine(
                    line,
                    "both " + Text.quote(titles.get(found.get(0))) + " and " + Text.quote(titles.get(found.get(1)))
                            + " could be the " + role + "; choose one with --"
                            + (role.equals("timestamp") ? "time" : role.replaceAll("\\d", ""))
                            + ", or rename the other");
        }
        return found.get(0);
    }
}
