package io.leaderboard.examples.replay.input;

import io.leaderboard.Submission;
import io.leaderboard.cli.output.Text;
import io.leaderboard.examples.cli.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The events of a CSV file, read in bounded memory. Whatever is wrong with the file is a {@link UserError}. */
public final class EventFile implements AutoCloseable {
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(totals?|sum):?");

    private final Path name;
    private final boolean skipBadRows;
    private final Rows rows;
    private final Header header;
    private final ValueColumns values;
    private final TimeColumn times;
    private final LookAlikes lookAlikes;
    private final Consumer<String> notes;
    private @Nullable Row total;
    private Instant timeOfTotal = Instant.EPOCH;
    private BigDecimal sumSoFar = BigDecimal.ZERO;
    private long skipped;
    private long unselected;

    private EventFile(Path name, long size, Rows rows, ReadOptions options, Consumer<String> notes) {
        this.name = name;
        this.rows = rows;
        this.notes = notes;
        skipBadRows = options.skipBadRows();
        header = rows.header();
        lookAlikes = new LookAlikes(notes);
        values = new ValueColumns(rows, options.decimals(), options.locale());
        times = new TimeColumn(rows, size, options.locale(), notes);
        if (header.line() > 1) {
            notes.accept("the header is on line " + header.line() + "; what is above it is not read");
        }
        header.others()
                .filter(column -> !header.where().containsKey(column))
                .forEach(column ->
                        notes.accept("the column " + Text.quote(header.titles().get(column)) + " is not read"));
    }

    /** Opens a file and finds its header. The {@code notes} hear what was left out or assumed. */
    public static EventFile open(Path file, ReadOptions options, Consumer<String> notes) {
        if (Files.isDirectory(file)) {
            throw new UserError(file + " is a folder; name a CSV file");
        }
        try {
            Path regular = Files.isRegularFile(file) ? file : copyOfPipe(file);
            return new EventFile(file, Files.size(regular), new Rows(regular, options.names()), options, notes);
        } catch (IOException failure) {
            throw unreadable(file, failure);
        }
    }

    /** Returns the number of values in each event. */
    public int columns() {
        return header.values().size();
    }

    /** Returns whether a value, counted from 0, has been a duration in any row so far. */
    public boolean hasDurations(int column) {
        return values.hasDurations(column);
    }

    /** Returns whether the file has a column of times. */
    public boolean hasTimestamps() {
        return !header.times().isEmpty();
    }

    /** Returns how much of the file has been read. */
    public long percentRead() throws IOException {
        return rows.percentRead();
    }

    /** Returns the number of bad rows that have been skipped. */
    public long skipped() {
        return skipped;
    }

    /** Returns the number of rows that {@code --where} has left out. */
    public long unselected() {
        return unselected;
    }

    /** Returns about {@code count} more events; none at the end. */
    public List<Event> next(int count) {
        List<Event> events = new ArrayList<>();
        try {
            for (Row row = rows.next(); row != null; row = rows.next()) {
                attempt(row, each -> read(each, events));
                if (events.size() >= count) {
                    return events;
                }
            }
            if (total != null) {
                attempt(total, this::checkTotal);
                total = null;
            }
            return events;
        } catch (UncheckedIOException failure) {
            throw unreadable(name, failure);
        }
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }

    private void attempt(Row row, Consumer<Row> action) {
        try {
            action.accept(row);
        } catch (BadRow bad) {
            if (!skipBadRows) {
                throw row.error(bad.getMessage()
                        + "; if the row is no result, choose rows with --where HEADER=VALUE or pass --skip-bad-rows");
            }
            skipped++;
            notes.accept("skipped line " + row.line() + ": " + bad.getMessage());
        }
    }

    private void read(Row row, List<Event> events) {
        // The width comes first: in a shifted row, --where would look at the wrong cell.
        header.checkWidth(row);
        if (!header.selects(row)) {
            unselected++;
            return;
        }
        if (row.cell(header.member()).isEmpty()) {
            throw new BadRow("the member is empty");
        }
        // A spreadsheet's closing sum would win the board, so such a row counts only once a result follows it.
        boolean maybeTotal = TOTAL.matcher(row.cell(header.member())).matches() && !times.isGiven(row);
        Instant time = times.read(row);
        Submission submission = maybeTotal ? null : submission(row, time);
        if (total != null) {
            attempt(total, member -> add(member, submission(member, timeOfTotal), events));
        }
        total = maybeTotal ? row : null;
        timeOfTotal = time;
        if (submission != null) {
            add(row, submission, events);
        }
    }

    private Submission submission(Row row, Instant time) {
        try {
            return Submission.of(row.text(header.member()), values.read(row)).at(time);
        } catch (IllegalArgumentException refused) {
            throw new BadRow(String.valueOf(refused.getMessage()));
        }
    }

    private void add(Row row, Submission submission, List<Event> events) {
        sumSoFar = sumSoFar.add(submission.values().get(0));
        lookAlikes.check(row.line(), submission.member());
        events.add(new Event(row.line(), submission));
    }

    private void checkTotal(Row last) {
        if (values.read(last, header.values().get(0)).compareTo(sumSoFar) != 0) {
            throw new BadRow(Text.quote(last.cell(header.member()))
                    + " looks like a row of totals, but the values above it add up to " + sumSoFar.toPlainString()
                    + "; if it is a member, move it up");
        }
        notes.accept("line " + last.line() + " is a row of totals and is not ranked");
    }

    /** A pipe can be read only once, and an ambiguous cell takes a second pass. */
    private static Path copyOfPipe(Path pipe) throws IOException {
        Path copy = Files.createTempFile("replay", ".csv");
        copy.toFile().deleteOnExit();
        try (InputStream in = Files.newInputStream(pipe);
                OutputStream out = Files.newOutputStream(copy)) {
            in.transferTo(out);
        }
        return copy;
    }

    private static UserError unreadable(Path file, Exception failure) {
        if (failure instanceof CharacterCodingException || failure.getCause() instanceof CharacterCodingException) {
            return new UserError(file + " is not UTF-8 text; in a spreadsheet, save it as \"CSV UTF-8\"");
        }
        String cause = failure.getMessage();
        if (failure instanceof NoSuchFileException) {
            cause = "no such file";
        } else if (failure instanceof AccessDeniedException) {
            cause = "permission denied";
        }
        return new UserError("cannot read " + file + ": " + cause);
    }
}
