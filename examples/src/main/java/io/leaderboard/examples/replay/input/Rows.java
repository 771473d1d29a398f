package io.leaderboard.examples.replay.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.cli.output.Text;
import io.leaderboard.examples.cli.UserError;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** One pass over the rows below a file's header, without the blank ones. */
final class Rows implements Closeable {
    private static final int LAST_HEADER_LINE = 100;
    private static final int MOST_TITLES_SHOWN = 30;
    private static final int LONGEST_ROW = 1_000_000;
    private static final char[] SEPARATORS = {',', ';', '\t', '|'};
    private static final Pattern PADDING = Pattern.compile("^[\\h\\x{FEFF}]+|(?<!\\h)\\h++$");

    private final Path file;
    private final FileChannel channel;
    private final Header header;
    private final CSVParser parser;
    private final Iterator<CSVRecord> records;
    private long line = 1;
    private int charactersInRow;

    Rows(Path file, ColumnNames chosen) throws IOException {
        this.file = file;
        channel = FileChannel.open(file);
        try {
            BufferedReader text = new BufferedReader(new RowLimit(Channels.newReader(channel, UTF_8)));
            header = findHeader(text, chosen);
            parser = format(header.separator()).parse(text);
            records = parser.iterator();
        } catch (IOException | RuntimeException failure) {
            channel.close();
            throw failure;
        }
    }

    Header header() {
        return header;
    }

    long percentRead() throws IOException {
        return 100 * channel.position() / channel.size();
    }

    /** Reads the whole file in a pass of its own. */
    void scan(Consumer<Row> action) {
        try (Rows again = new Rows(file, header.chosen())) {
            for (Row row = again.next(); row != null; row = again.next()) {
                action.accept(row);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Returns the next row, or null at the end. */
    @Nullable
    Row next() {
        try {
            while (true) {
                line = header.line() + parser.getCurrentLineNumber() + 1;
                charactersInRow = 0;
                if (!records.hasNext()) {
                    return null;
                }
                List<String> cells = cells(records.next());
                // Files that were joined end to end repeat the header.
                if (!cells.stream().allMatch(String::isEmpty) && !cells.equals(header.titles())) {
                    return new Row(line, cells);
                }
            }
        } catch (UncheckedIOException failure) {
            if (failure.getCause() instanceof CSVException) {
                throw UserError.atLine(
                        line, "a quoted cell is not closed where it should be; write a quote inside a cell as \"\"");
            }
            throw failure;
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    /** Each line is tried alone, since a title need not be valid CSV. The header also shows the separator. */
    private Header findHeader(BufferedReader text, ColumnNames chosen) throws IOException {
        List<Row> candidates = new ArrayList<>();
        for (String candidate; line <= LAST_HEADER_LINE && (candidate = text.readLine()) != null; line++) {
            for (char separator : SEPARATORS) {
                List<String> titles = split(candidate.replace("\uFEFF", ""), separator);
                Optional<Header> found = Header.of(chosen, line, separator, titles);
                if (found.isPresent()) {
                    return found.get();
                }
                if (!candidate.isBlank()) {
                    candidates.add(new Row(line, titles));
                }
            }
        }
        Row likeliest = candidates.stream()
                .min(Comparator.comparingInt(
                                (Row row) -> chosen.missingFrom(row.cells()).size())
                        .thenComparingInt(row -> -row.cells().size()))
                .orElseThrow(() -> new UserError("the file is empty"));
        throw new UserError(
                "the header needs a column " + String.join(" and a column ", chosen.missingFrom(likeliest.cells()))
                        + "; line " + likeliest.line() + " has "
                        + likeliest.cells().stream()
                                .limit(MOST_TITLES_SHOWN)
                                .map(Text::quote)
                                .collect(Collectors.joining(", ")));
    }

    private static List<String> split(String text, char separator) throws IOException {
        try (CSVParser single = CSVParser.parse(text, format(separator))) {
            return single.stream().findFirst().map(Rows::cells).orElse(List.of());
        } catch (UncheckedIOException notWithThisSeparator) {
            return List.of();
        }
    }

    private static List<String> cells(CSVRecord record) {
        return record.stream().map(cell -> PADDING.matcher(cell).replaceAll("")).toList();
    }

    private static CSVFormat format(char separator) {
        return CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .get();
    }

    /** Keeps an unclosed quote from pulling the rest of a huge file into memory. */
    private final class RowLimit extends FilterReader {
        RowLimit(Reader text) {
            super(text);
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            if (charactersInRow > LONGEST_ROW) {
                throw UserError.atLine(
                        line, "the row is longer than " + Text.count(LONGEST_ROW, "character") + "; is a quote open?");
            }
            int read = super.read(buffer, offset, length);
            charactersInRow += Math.max(read, 0);
            return read;
        }
    }
}
