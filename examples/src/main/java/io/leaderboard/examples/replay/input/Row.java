package io.leaderboard.examples.replay.input;

import io.leaderboard.examples.cli.UserError;
import java.text.Normalizer;
import java.util.List;

/** The trimmed cells of a row, and the line on which it starts. */
record Row(long line, List<String> cells) {
    /** Returns a cell. Spreadsheets leave empty ones off the end of a row. */
    String cell(int column) {
        return column < cells.size() ? cells.get(column) : "";
    }

    /** Returns a cell for comparing. Some systems store an accent apart from its letter. */
    String text(int column) {
        return Normalizer.normalize(cell(column), Normalizer.Form.NFC);
    }

    UserError error(String problem) {
        return UserError.atLine(line, problem);
    }
}
