package io.leaderboard.examples.replay.input;

import io.leaderboard.examples.cli.UserError;
import java.util.List;

/** The trimmed cells of a row, and the line on which it starts. */
record Row(long line, List<String> cells) {
    /** Returns a cell. Spreadsheets leave empty ones off the end of a row. */
    String cell(int column) {
        return column < cells.size() ? cells.get(column) : "";
    }

    UserError error(String problem) {
        return UserError.atLine(line, problem);
    }
}
