package io.leaderboard.examples.replay;

import io.leaderboard.Aggregation;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.RankStyle;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.SortOrder;
import io.leaderboard.cli.output.Terminal;
import io.leaderboard.cli.output.Text;
import io.leaderboard.examples.cli.ScratchStore;
import io.leaderboard.examples.cli.UserError;
import io.leaderboard.examples.replay.input.ColumnNames;
import io.leaderboard.examples.replay.input.EventFile;
import io.leaderboard.examples.replay.input.ReadOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Ranks a file of events on a scratch board. */
@Command(
        name = "replay",
        sortOptions = false,
        sortSynopsis = false,
        description = "Rank a CSV file of events on a scratch board.",
        footer = {
            "",
            "The header must be within the first 100 lines. In a column's name, letter case, spaces, - and",
            "_ are ignored. A date column and a time column are read together. A row holds at most",
            "1,000,000 characters.",
            "",
            "Member ids are trimmed and normalized to Unicode NFC. Blank rows, repeated headers and a last",
            "row called Total that equals the sum of the others are skipped.",
            "",
            "A duration counts in seconds, so 1:42.037 needs --decimals 3. A value is never rounded. In a",
            "date with dots, the day comes first. A two-digit year comes last, and is read as no later than",
            "next year. In a comma-separated file, --decimals 3 or more makes 1.234 a fraction.",
            "",
            "With --aggregation latest, a member's last row counts, whatever its time. Tied rows without a",
            "time rank in file order, after tied rows with a time in the past.",
            "",
            "--where compares exactly, and a row must match one value for each header. --skip-bad-rows does",
            "not skip an ambiguous cell, a value with too many decimals, an open quote or an event that the",
            "board rejects.",
            "",
            "CSV output puts an apostrophe in front of an id that a spreadsheet would run as a formula."
        })
public final class ReplayCommand implements Callable<Integer> {
    private static final long DEFAULT_TOP = 20;

    enum Order {
        HIGHEST,
        LOWEST
    }

    enum Format {
        TABLE,
        CSV
    }

    @Parameters(paramLabel = "FILE", description = "UTF-8, with the header member,value[,value2,...][,timestamp]")
    Path file = Path.of("");

    @Option(names = "--member", paramLabel = "HEADER", description = "The column of members. Default: member")
    @Nullable
    String member;

    @Option(
            names = "--value",
            paramLabel = "HEADER",
            description = "The column of values; repeat it for more columns. Default: value")
    List<String> values = List.of();

    @Option(
            names = "--time",
            paramLabel = "HEADER",
            description = "The column of times, or '' for none. Default: timestamp")
    @Nullable
    String time;

    @Option(
            names = "--where",
            paramLabel = "HEADER=VALUE",
            description = "Read only the rows with this cell; repeat it for more columns or values.")
    List<String> where = List.of();

    @Option(names = "--skip-bad-rows", description = "Skip the rows that are no results, and list them.")
    boolean skipBadRows;

    @Option(
            names = "--locale",
            paramLabel = "TAG",
            description = "How the file writes 1,200 and 01/02/2024, such as en-US or de-DE.")
    @Nullable
    String locale;

    @Option(
            names = "--aggregation",
            paramLabel = "sum|best|latest",
            description = "How a member's events combine. Default: sum")
    Aggregation aggregation = Aggregation.SUM;

    @Option(
            names = "--order",
            split = ",",
            hideParamSyntax = true,
            paramLabel = "highest|lowest",
            description = "Which end leads; or a list, one for each value column. Default: highest")
    List<Order> orders = List.of();

    @Option(
            names = "--ranks",
            paramLabel = "ordinal|competition|dense",
            description = "1,2,3,4 or 1,2,2,4 or 1,2,2,3. Default: ordinal")
    RankStyle ranks = RankStyle.ORDINAL;

    @Option(names = "--encoding", paramLabel = "exact|packed", description = "How scores are stored. Default: exact")
    ScoreEncoding encoding = ScoreEncoding.EXACT;

    @Option(names = "--decimals", paramLabel = "N", description = "Digits after the decimal point. Default: 0")
    int decimals;

    @Option(names = "--shards", paramLabel = "N", description = "Shards of the board. Default: 1")
    int shards = 1;

    @Option(names = "--redis", paramLabel = "URI", description = ScratchStore.REDIS_HELP)
    @Nullable
    String redis;

    @Option(names = "--top", paramLabel = "N", description = "Show the best N members. Default: " + DEFAULT_TOP)
    @Nullable
    Long top;

    @Option(names = "--all", description = "Show every member.")
    boolean all;

    @Option(names = "--format", paramLabel = "table|csv", description = "Default: table")
    Format format = Format.TABLE;

    private final Terminal terminal;

    public ReplayCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        long limit = limit();
        LeaderboardBuilder definition = Leaderboard.builder("replay")
                .aggregation(aggregation)
                .rankStyle(ranks)
                .encoding(encoding)
                .decimals(decimals)
                .shards(shards);
        ReadOptions options = new ReadOptions(
                new ColumnNames(member, values, time, conditions()), decimals, knownLocale(), skipBadRows);
        try (EventFile events = EventFile.open(file, options, note -> terminal.note("note: " + note))) {
            if (encoding == ScoreEncoding.PACKED && events.columns() > 1) {
                throw new UserError("--encoding packed holds one value column but the file has " + events.columns()
                        + "; use --encoding exact");
            }
            definition.order(sortOrders(events.columns()));
            ScratchStore.use(redis, terminal, store -> rank(events, store.build(definition), limit));
        }
        return ExitCode.OK;
    }

    private void rank(EventFile events, Leaderboard board, long limit) throws IOException {
        long count =
                new Replayer(board, aggregation == Aggregation.LATEST, terminal, InstantSource.system()).replay(events);
        String leftOut = (events.skipped() > 0 ? "; skipped " + Text.count(events.skipped(), "bad row") : "")
                + (events.unselected() > 0 ? "; --where left out " + Text.count(events.unselected(), "row") : "");
        if (count == 0 && !leftOut.isEmpty()) {
            throw new UserError("no row is left to rank" + leftOut);
        }
        long members = board.size();
        Report report = new Report(board, limit, events.columns(), events::hasDurations, terminal);
        switch (format) {
            case TABLE -> report.table(events.hasTimestamps());
            case CSV -> report.csv();
        }
        terminal.out().flush();
        terminal.note(Text.count(count, "event") + ", " + Text.count(members, "member") + leftOut
                + (limit < members ? "; showing the best " + limit + " (--all shows everyone)" : ""));
    }

    private Map<String, List<String>> conditions() {
        Map<String, List<String>> conditions = new LinkedHashMap<>();
        for (String condition : where) {
            String[] parts =
                    Normalizer.normalize(condition, Normalizer.Form.NFC).split("=", 2);
            if (parts.length < 2 || parts[0].isBlank()) {
                throw new UserError("--where takes HEADER=VALUE, such as event=final, not " + Text.quote(condition));
            }
            conditions
                    .computeIfAbsent(parts[0].strip(), header -> new ArrayList<>())
                    .add(parts[1].strip());
        }
        return conditions;
    }

    /** The JDK would give a mistyped locale the English rules. */
    private @Nullable Locale knownLocale() {
        if (locale == null) {
            return null;
        }
        Locale parsed = Locale.forLanguageTag(locale.replace('_', '-'));
        if (parsed.getLanguage().isEmpty()
                || !List.of(Locale.getAvailableLocales()).contains(parsed)) {
            throw new UserError("--locale takes a known tag such as en-US or de-DE, not " + Text.quote(locale));
        }
        return parsed;
    }

    private long limit() {
        if (top == null) {
            return all ? Long.MAX_VALUE : DEFAULT_TOP;
        }
        if (all) {
            throw new UserError("give --top or --all, not both");
        }
        if (top < 1) {
            throw new UserError("--top must be at least 1, not " + top);
        }
        return top;
    }

    private SortOrder[] sortOrders(int columns) {
        if (orders.size() > 1 && orders.size() != columns) {
            throw new UserError("--order lists " + orders.size() + " directions but the file has "
                    + Text.count(columns, "value column") + "; give one for all, or one for each");
        }
        SortOrder[] result = new SortOrder[columns];
        Arrays.setAll(result, column -> {
            boolean lowest = !orders.isEmpty() && orders.get(orders.size() == 1 ? 0 : column) == Order.LOWEST;
            return lowest ? SortOrder.LOWEST_FIRST : SortOrder.HIGHEST_FIRST;
        });
        return result;
    }
}
