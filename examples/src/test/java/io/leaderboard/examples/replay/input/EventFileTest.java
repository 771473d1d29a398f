package io.leaderboard.examples.replay.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.leaderboard.Submission;
import io.leaderboard.examples.cli.UserError;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class EventFileTest {
    private static final String CLEAN = "member,value,timestamp\nJosé,1200,2024-01-02\nann,-3,2024-03-25\n";

    @TempDir
    Path folder;

    private final List<String> notes = new ArrayList<>();

    static Stream<Arguments> savedForms() {
        return Stream.of(
                argumentSet("clean", CLEAN),
                argumentSet("semicolons", CLEAN.replace(',', ';')),
                argumentSet("tabs", CLEAN.replace(',', '\t')),
                argumentSet("byte-order mark", "\uFEFF" + CLEAN.replace("member", "\"member\"")),
                argumentSet("Windows line ends", CLEAN.replace("\n", "\r\n")),
                argumentSet("old Mac line ends", CLEAN.replace('\n', '\r')),
                argumentSet("letter case", CLEAN.replace("member,value,timestamp", "Member,VALUE,Time Stamp")),
                argumentSet("other names", CLEAN.replace("member,value,timestamp", "Player,Points,Date")),
                argumentSet("blank rows", CLEAN.replace("\n", "\n\n,,\n  \n")),
                argumentSet("padding", CLEAN.replace(",", "\u00A0 , ")),
                argumentSet("title", "\"Spring\" cup; all games\n,,\n" + CLEAN),
                argumentSet("separator line", "sep=;\n" + CLEAN.replace(',', ';')),
                argumentSet("separator at the end", CLEAN.replace("\n", ",\n")),
                argumentSet("repeated header", CLEAN.replace("ann", "member,value,timestamp\nann")),
                argumentSet("totals", CLEAN + "Total,1197,\n"),
                argumentSet("separate accent", CLEAN.replace("é", "e\u0301")),
                argumentSet(
                        "other columns",
                        "timestamp\tnote\tvalue\tmember\n2024-01-02\t\t1200\tJosé\n2024-03-25\tok\t-3\tann"),
                argumentSet("day first", "member,value,timestamp\nJosé,1200,02/01/2024\nann,-3,25/03/2024"),
                argumentSet("month first", "member,value,timestamp\nJosé,1200,1/2/24\nann,-3,3/25/24"),
                argumentSet(
                        "thousands comma", CLEAN.replace("1200", "\"1,200\"").replace("-3", "-3.0")),
                argumentSet(
                        "thousands point",
                        CLEAN.replace(',', ';').replace("1200", "1.200").replace("-3", "-3,0")));
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void readsTheSameEventsFrom(String text) throws IOException {
        assertThat(read(text, 0))
                .extracting(
                        event -> event.member() + " " + event.values().get(0).longValueExact() + " "
                                + event.time().orElseThrow())
                .containsExactly("José 1200 2024-01-02T00:00:00Z", "ann -3 2024-03-25T00:00:00Z");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            9007199254740993 | 9007199254740993
            1,234,567.5      | 1234567.5
            1.234.567,5      | 1234567.5
            1 234,5          | 1234.5
            1'234.5          | 1234.5
            12,34,567        | 1234567
            0,125            | 0.125
            1234.567         | 1234.567
            .5               | 0.5
            +7               | 7
            −7               | -7
            1.2005E+03       | 1200.5
            """)
    void readsNumbersExactly(String cell, BigDecimal expected) throws IOException {
        assertThat(read("member;value\nann;" + cell, 3).get(0).values().get(0)).isEqualByComparingTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024-03-25T18:00:00.123456789Z      | 2024-03-25T18:00:00.123456789Z
            2024-03-25 23:30:00+05:30           | 2024-03-25T18:00:00Z
            2024-03-25 14:00:00 -0400           | 2024-03-25T18:00:00Z
            2024-03-25 19:00:00.5+01            | 2024-03-25T18:00:00.5Z
            2024-03-25 18:00 UTC                | 2024-03-25T18:00:00Z
            2024/3/25 18:00                     | 2024-03-25T18:00:00Z
            2024年3月25日 18:00                  | 2024-03-25T18:00:00Z
            01.02.2024 18:00                    | 2024-02-01T18:00:00Z
            3/25/2024 6:00:00 PM                | 2024-03-25T18:00:00Z
            3/25/2024 12:05 am                  | 2024-03-25T00:05:00Z
            25-03-2024                          | 2024-03-25T00:00:00Z
            3/3/2024                            | 2024-03-03T00:00:00Z
            25-Mar-24                           | 2024-03-25T00:00:00Z
            25 March 1916                       | 1916-03-25T00:00:00Z
            March 25th, 2024 at 6:00 p.m.       | 2024-03-25T18:00:00Z
            Mon, 25 Mar 2024 18:00:00 GMT       | 2024-03-25T18:00:00Z
            25 Sept 2024                        | 2024-09-25T00:00:00Z
            Monday, March 25, 2024 6:00 PM      | 2024-03-25T18:00:00Z
            25.03.24 18:00:00,25                | 2024-03-25T18:00:00.25Z
            2024-03-25 19:00 GMT+1              | 2024-03-25T18:00:00Z
            2024-03-25 23:30 UTC+5:30           | 2024-03-25T18:00:00Z
            20240325                            | 2024-03-25T00:00:00Z
            45376.4166666667                    | 2024-03-25T10:00:00Z
            1711389600                          | 2024-03-25T18:00:00Z
            1711389600001                       | 2024-03-25T18:00:00.001Z
            1711389600000001                    | 2024-03-25T18:00:00.000001Z
            1711389600000000001                 | 2024-03-25T18:00:00.000000001Z
            """)
    void readsTimes(String cell, Instant expected) throws IOException {
        assertThat(read("member;value;timestamp\nann;1;" + cell, 0).get(0).time())
                .contains(expected);
    }

    static Stream<Arguments> mistakes() {
        String timed = "member,value,timestamp\nann,1,";
        return Stream.of(
                arguments("", "the file is empty"),
                arguments("ann,5\n", "with --value); line 1 has 'ann', '5'"),
                arguments("member,value,value\n", "line 1: both 'value' and 'value' could be the value"),
                arguments("member,value,date,datetime\n", "line 1: both 'date' and 'datetime' could be the timestamp"),
                arguments("member,value,value3\n", "line 1: there is a column value3 but no value2"),
                arguments("member,value,value2,value3,value4,value5,value6", "line 1: a board has at most 5"),
                arguments("Title\n\nmember,value\n\"a\nb\",1\n\nbob,n/a", "line 7: 'n/a' in the column 'value' is not"),
                arguments("member,value\nann", "line 2: the column 'value' is empty"),
                arguments("member,value\n,5", "line 2: the member is empty"),
                arguments("member,value\n" + "x".repeat(257) + ",5", "line 2: a member id"),
                arguments("member,value\nann,1e999999999", "is not a number"),
                arguments("member,value\nann,1,200", "line 2: the row has 3 cells but the header names 2"),
                arguments("member,value,note\nann,1,200,", "line 2: the row has 4 cells but the header names 3"),
                arguments("member,value\nann,1\n\"bob,2\ncy,3\n", "line 3: a quoted cell is not closed"),
                arguments("member,value\n\"ann" + ",1\nbob".repeat(200_000), "line 2: the row is longer than"),
                arguments("member,value\nann,1.25", "has 2 decimals but the board keeps 0; pass --decimals 2"),
                arguments("member,value\nann,1.000", "could be 1.000 or 1000; pass --locale en for the first"),
                arguments("member;value\nann;1,234", "line 2: '1,234' in the column 'value' could be 1234 or 1.234"),
                arguments("member;value\nann;1,234\nbob;1,0\ncy;1.0", "the file uses both decimal marks"),
                arguments("member,value\nann,1\nTotal,7", "line 3: 'Total' looks like a row of totals"),
                arguments(timed + "01/02/2024", "line 2: '01/02/2024' could be 2024-02-01T00:00:00Z or 2024-01-02T"),
                arguments(timed + "1/2/2024\nbob,1,25/3/2024\ncy,1,3/25/2024", "the other rows do not settle it"),
                arguments(timed + "24-01-13", "line 2: '24-01-13' is not a date or time"),
                arguments(timed + "2024-03-25-05", "is not a date or time"),
                arguments(timed + "March 2024", "is not a date or time"),
                arguments(timed + "25/03/202", "is not a date or time"),
                arguments(timed + "2024-03-25 24:30", "is not a date or time"),
                arguments(timed + "2024-03-25 18:00:001", "is not a date or time"),
                arguments(timed + "2024-03-25 18:00+25", "is not a date or time"),
                arguments(timed + "2024-03-25 18:00+19", "is not a date or time"),
                arguments(timed + "17113896000", "is not a date or time"),
                arguments(timed + "2023-02-29", "line 2: '2023-02-29' is not a date or time"),
                arguments(timed + "2024-01-02 13:00 PM", "is not a date or time"),
                arguments(timed + "2024-01-02 13:00 CST", "is not a date or time"),
                arguments(timed + "1.71139E+12", "is not a date or time"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("mistakes")
    void namesTheCause(String text, String message) {
        assertThatThrownBy(() -> read(text, 0)).isInstanceOf(UserError.class).hasMessageContaining(message);
    }

    @Test
    void threeDecimalsSettleAPointBetweenCommasOnly() throws IOException {
        assertThat(read("member,value\nann,93.996", 3).get(0).values()).containsExactly(new BigDecimal("93.996"));
        assertThatThrownBy(() -> read("member;value\nann;93.996", 3)).hasMessageContaining("pass --locale en");
        assertThat(read("member;value\nann;93.9960\nbob;95.068", 3).get(1).values())
                .containsExactly(new BigDecimal("95.068"));
    }

    @Test
    void refusesOtherCharacterSets() throws IOException {
        String late = "member,value\n" + "ann,1\n".repeat(10_000) + "José,1\n";
        for (byte[] bytes : List.of(CLEAN.getBytes(UTF_16), CLEAN.getBytes(ISO_8859_1), late.getBytes(ISO_8859_1))) {
            Path file = Files.write(folder.resolve("events.csv"), bytes);
            assertThatThrownBy(() -> read(file, 0)).hasMessageContaining("events.csv is not UTF-8 text");
        }
    }

    @Test
    void saysWhatItLeftOutOrAssumed() throws IOException {
        read("Cup\nmember,value,timestamp,Remarks\nann,1,2024-01-02T10:00Z\nAnn,2,2024-01-02 10:00\nTotal,3", 0);
        assertThat(notes)
                .containsExactly(
                        "the header is on line 2; what is above it is not read",
                        "the column 'Remarks' is not read",
                        "line 3 has a time zone and line 4 has none; times without one are read as UTC",
                        "'Ann' on line 4 and 'ann' are ranked as two members; ids that differ only in letter case or"
                                + " width are not merged",
                        "line 5 is a row of totals and is not ranked");
    }

    @Test
    void joinsADateColumnAndATimeColumn() throws IOException {
        assertThat(read("Time,Player,Score,Date\n6:10 PM,ann,1,02/01/2024\n,bob,1,25/03/2024", 0))
                .extracting(event -> event.time().orElseThrow().toString())
                .containsExactly("2024-01-02T18:10:00Z", "2024-03-25T00:00:00Z");
        assertThat(notes).isEmpty();
        assertThatThrownBy(() -> read("member,value,date,time\nann,1,,18:10", 0))
                .hasMessageContaining("line 2: '18:10' is not a date or time");
    }

    @Test
    void aMemberMayBeCalledTotal() throws IOException {
        assertThat(read("member,value\nTotal,1\nann,1", 0)).hasSize(2);
        assertThat(read("member,value,timestamp\nann,1,2024-01-02\nTotal,5,2024-01-02", 0))
                .hasSize(2);
    }

    private List<Submission> read(String text, int decimals) throws IOException {
        return read(Files.writeString(folder.resolve("events.csv"), text), decimals);
    }

    private List<Submission> read(Path file, int decimals) throws IOException {
        try (EventFile events =
                EventFile.open(file, new ReadOptions(ColumnNames.USUAL, decimals, null, false), notes::add)) {
            return events.next(Integer.MAX_VALUE).stream()
                    .map(Event::submission)
                    .toList();
        }
    }
}
