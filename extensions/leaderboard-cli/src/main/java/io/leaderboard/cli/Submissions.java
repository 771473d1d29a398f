package io.leaderboard.cli;

import io.leaderboard.LoggedSubmission;
import io.leaderboard.cli.output.Table;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Shows a member's log as a table or as JSON. */
final class Submissions {
    private Submissions() {}

    static void print(Session session, List<LoggedSubmission> log) throws IOException {
        session.print("");
        session.print(log.isEmpty() ? "no submissions in the log" : "submissions, newest first:");
        Table<LoggedSubmission> table = new Table<LoggedSubmission>()
                .text("id", LoggedSubmission::id)
                .text("kind", entry -> kindOf(entry) + (entry.revoked() ? ", revoked" : ""))
                .number(
                        "values",
                        entry -> entry.values().stream()
                                .map(BigDecimal::toPlainString)
                                .collect(Collectors.joining(", ")))
                .text("time", entry -> entry.time().toString());
        if (log.stream().anyMatch(entry -> entry.metadata().isPresent())) {
            table.text("metadata", entry -> entry.metadata().orElse(""));
        }
        if (!log.isEmpty()) {
            table.print(session.terminal, log::stream);
        }
    }

    static Map<String, Object> json(LoggedSubmission entry) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("id", entry.id());
        json.put("kind", kindOf(entry));
        json.put("values", entry.values());
        json.put("time", entry.time().toString());
        json.put("receivedAt", entry.receivedAt().toString());
        entry.metadata().ifPresent(text -> json.put("metadata", text));
        json.put("revoked", entry.revoked());
        return json;
    }

    private static String kindOf(LoggedSubmission entry) {
        return entry.kind().name().toLowerCase(Locale.ROOT);
    }
}
