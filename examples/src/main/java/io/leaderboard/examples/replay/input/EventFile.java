package io.leaderboard.examples.replay.input;

import io.leaderboard.Submission;
import io.leaderboard.cli.output.Text;
import io.leaderboard.examples.cli.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The events of a CSV file, read in bounded memory. Whatever is wrong with the file is a {@link UserError}. */
public final class EventFile implements AutoCloseable {
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(totals?|sum):?");

    private final Path name;
    private final long size;
    private final Rows rows;
    private final Header header;
    private final ValueColumns values;
    private final TimeColumn times;
    private final LookAlikes lookAlikes;
    private final Consumer<String> notes;
    private @Nullable Row ahead;
    private BigDecimal sumSoFar = BigDecimal.ZERO;

    private EventFile(Path name, Path file, ColumnNames names, int decimals, Consumer<String> notes)
            throws IOException {
        this.name = name;
        this.notes = notes;
        lookAlikes = new LookAlikes(notes);
        size = Files.size(file);
        rows = new Rows(file, names);
        try {
            header = rows.header();
            values = new ValueColumns(file, header, decimals);
            times = new TimeColumn(file, header, notes);
            ahead = rows.next();
        } catch (IOException | RuntimeException failure) {
            rows.close();
            throw failure;
        }
        if (header.line() > 1) {
            notes.accept("the header is on line " + header.line() + "; what is above it is not read");
        }
        header.ignored().forEach(title -> notes.accept("the column " + Text.quote(title) + " is not read"));
    }

    /**
     * Opens a file and finds its header.
     *
     * @param decimals the most that a value may have
     * @param notes hears what was left out or assumed
     */
    public static EventFile open(Path file, ColumnNames names, int decimals, Consumer<String> notes) {
        if (Files.isDirectory(file)) {
            throw new UserError(file + " is a folder; name a CSV file");
        }
        try {
            return new EventFile(file, Files.isRegularFile(file) ? file : copyOfPipe(file), names, decimals, notes);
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
        return header.timestamp().isPresent();
    }

    /** Returns how much of the file has been read. */
    public long percentRead() {
        try {
            return 100 * rows.bytesRead() / size;
        } catch (IOException failure) {
            throw unreadable(name, failure);
        }
    }

    /** Returns up to {@code count} more events; none at the end. */
    public List<Event> next(int count) {
        try {
            List<Event> events = new ArrayList<>();
            while (ahead != null && events.size() < count) {
                Row row = ahead;
                header.checkWidth(row);
                ahead = rows.next();
                if (ahead != null || !isTotal(row)) {
                    events.add(event(row));
                }
            }
            return events;
        } catch (IOException failure) {
            throw unreadable(name, failure);
        }
    }

    @Override
    public void close() {
        try {
            rows.close();
        } catch (IOException failure) {
            throw unreadable(name, failure);
        }
    }

    private Event event(Row row) throws IOException {
        // Some systems store an accent apart from its letter, which must not make a second member.
        String member = Normalizer.normalize(row.cell(header.member()), Normalizer.Form.NFC);
        if (member.isEmpty()) {
            throw row.error("the member is empty; fill it in or delete the row");
        }
        BigDecimal[] numbers = values.read(row);
        sumSoFar = sumSoFar.add(numbers[0]);
        try {
            Submission submission = Submission.of(member, numbers).at(times.read(row));
            lookAlikes.check(row.line(), member);
            return new Event(row.line(), submission);
        } catch (IllegalArgumentException refused) {
            throw row.error(String.valueOf(refused.getMessage()));
        }
    }

    /** A spreadsheet's closing sum would otherwise win the board. */
    private boolean isTotal(Row last) throws IOException {
        String label = last.cell(header.member());
        if (!TOTAL.matcher(label).matches() || times.isGiven(last)) {
            return false;
        }
        if (values.read(last, header.values().get(0)).compareTo(sumSoFar) != 0) {
            throw last.error(Text.quote(label) + " looks like a row of totals, but the values above it add up to "
                    + sumSoFar.toPlainString() + "; delete the row or, if it is a member, move it up");
        }
        notes.accept("line " + last.line() + " is a row of totals and is not ranked");
        return true;
    }

    /** A pipe can be read only once, and an ambiguous cell takes a second pass. */
    private static Path copyOfPipe(Path pipe) throws IOException {
        try (InputStream in = Files.newInputStream(pipe)) {
            Path copy = Files.createTempFile("replay", ".csv");
            copy.toFile().deleteOnExit();
            try (OutputStream out = Files.newOutputStream(copy)) {
                in.transferTo(out);
            }
            return copy;
        }
    }

    private static UserError unreadable(Path file, IOException failure) {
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
