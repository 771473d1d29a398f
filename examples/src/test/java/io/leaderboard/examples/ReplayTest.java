package io.leaderboard.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --aggregation sum                 | 1,ann,9 2,cy,5 3,bob,5 4,di,1
            --aggregation best                | 1,ann,7 2,cy,5 3,bob,5 4,di,1
            --aggregation latest              | 1,cy,5 2,bob,5 3,ann,2 4,di,1
            --aggregation best --order lowest | 1,di,1 2,ann,2 3,cy,5 4,bob,5
            --ranks competition --shards 7    | 1,ann,9 2,cy,5 2,bob,5 4,di,1
            --ranks dense                     | 1,ann,9 2,cy,5 2,bob,5 3,di,1
            --decimals 2 --top 2              | 1,ann,9.00 2,cy,5.00
            """)
    void followsTheOptions(String options, String rows) throws IOException {
        Run run = replay("member,value\nann,7\ncy,5\nbob,5\ndi,1\nann,2\n", options + " --format csv");
        assertThat(run.out()).isEqualTo("rank,member,score\n" + rows.replace(' ', '\n') + "\n");
        assertThat(run.exitCode()).isZero();
    }

    @Test
    void takesTheColumnsThatTheUserNames() throws IOException {
        String file = "rank,team,score\n1,Reds,9\n2,Blues,4\n";

        assertThat(replay(file, "--member team --format csv").out())
                .isEqualTo("rank,member,score\n1,Reds,9\n2,Blues,4\n");
        assertThat(replay(file, "").err())
                .contains("--member", "line 1 has 'rank', 'team', 'score'")
                .doesNotContain("value");
        assertThat(replay(file, "--member team --time day").err()).contains("a column 'day';");
    }

    @Test
    void rowsOfPlayersAreRefusedSkippedOrLeftOut() throws IOException {
        String file = "team,player,points\nReds,,9\n,ann,5\n,bob,4\nBlues,,4\n";
        String ranking = "rank,member,score\n1,Reds,9\n2,Blues,4\n";

        assertThat(replay(file, "--member team").err())
                .contains("line 3: the member is empty", "--where", "--skip-bad-rows");
        Run skipping = replay(file, "--member team --skip-bad-rows --format csv");
        assertThat(skipping.out()).isEqualTo(ranking);
        assertThat(skipping.err())
                .contains("skipped line 3: the member is empty", "skipped line 4", "2 members; skipped 2 bad rows");
        Run choosing = replay(file, "--member team --where player= --format csv");
        assertThat(choosing.out()).isEqualTo(ranking);
        assertThat(choosing.err()).isEqualToIgnoringNewLines("2 events, 2 members; --where left out 2 rows");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --where event=relay                     | 1,cy,7
            --where Event=e\u0301pe\u0301e --where round=a=b | 1,ann,3
            --where event=épée --where EVENT=relay  | 1,cy,7 2,bob,5 3,ann,3
            --where name=bob                        | 1,bob,5
            """)
    void whereChoosesRows(String options, String rows) throws IOException {
        String file = "event,round,name,score\népée,a=b,ann,3\népée,2,bob,5\nrelay,1,cy,7\njump,1,di,DNF\n";
        assertThat(replay(file, options + " --format csv").out())
                .isEqualTo("rank,member,score\n" + rows.replace(' ', '\n') + "\n");
    }

    @Test
    void aSkippedFooterDoesNotMakeTheTotalAMember() throws IOException {
        Run run = replay(
                "member,value\nann,3\nbob,DNF\ncy,1,200\nTotal,3\nSource: the club\n", "--skip-bad-rows --format csv");
        assertThat(run.out()).isEqualTo("rank,member,score\n1,ann,3\n");
        assertThat(run.err()).contains("line 5 is a row of totals", "skipped 3 bad rows");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            en-US | 1,200   | 1200.0  2024-01-02
            en_GB | 1,200   | 1200.0  2024-02-01
            de-DE | 1,200   | 1.2  2024-02-01
            de-DE | 1.200   | 1200.0  2024-02-01
            de-CH | 1.200   | 1.2  2024-02-01
            fr-FR | 1 200,5 | 1200.5  2024-02-01
            """)
    void theLocaleSettlesNumbersAndDates(String locale, String cell, String shown) throws IOException {
        Run run = replay("member;value;date\nann;" + cell + ";01/02/2024", "--decimals 1 --locale " + locale);
        assertThat(run.out()).as(run.err()).contains(" " + shown);
    }

    @Test
    void theDatesOfTheFileGoBeforeTheLocale() throws IOException {
        assertThat(replay("member,value,date\nann,1,01/02/2024\nbob,2,25/03/2024", "--locale en-US")
                        .out())
                .contains("2024-02-01");
    }

    @Test
    void readsAndShowsDurations() throws IOException {
        Run run = replay(
                "Driver;Time;Set On\nann;1:42.037;2024-01-02\nbob;2:12:40;2024-01-02\ncy;59,5;2024-01-03\ndi;1:42,037;2024-01-01\n",
                "--member driver --value time --time set_on --order lowest --decimals 3 --format csv");

        assertThat(run.out())
                .as(run.err())
                .isEqualTo("rank,member,score\n1,cy,0:59.500\n2,di,1:42.037\n3,ann,1:42.037\n4,bob,2:12:40.000\n");
        assertThat(replay("member,value\nann,1:62\n", "").err())
                .contains("'1:62' in the column 'value' is not a number");
    }

    @Test
    void aColumnOfDurationsIsNoTimestampAndShowsTheDecimalMark() throws IOException {
        String results = "Pos,Name,Time,\"Points,net\"\n1,A,2:12:40,25\n";

        assertThat(replay(results, "--value Points,net").err()).contains("leave it out with --time ''");
        assertThat(replay(results, "--value Points,net --time= --format csv").out())
                .isEqualTo("rank,member,score\n1,A,25\n");
        assertThat(replay("name;score\nann;59.912\nbob;1:42.037\n", "--decimals 3 --format csv")
                        .out())
                .isEqualTo("rank,member,score\n1,bob,1:42.037\n2,ann,0:59.912\n");
        assertThat(replay("player,name,score\n1,ann,2\n", "").err()).contains("choose one with --member");
    }

    @Test
    void ordersEachColumn() throws IOException {
        Run run = replay("member,value,value2\nann,3,9\nbob,3,4\ncy,5,20\n", "--order highest,lowest --format csv");
        assertThat(run.out()).isEqualTo("rank,member,score,score2\n1,cy,5,20\n2,bob,3,4\n3,ann,3,9\n");
    }

    @ParameterizedTest
    @CsvSource({"exact", "packed"})
    void rowsWithoutATimeTieInFileOrder(String encoding) throws IOException {
        Run run =
                replay("member,value\nb,1000000000\nc,1000000000\na,1000000000\n", "--shards 7 --encoding " + encoding);
        assertThat(run.out()).isEqualTo("""
                rank  member       score
                   1  b       1000000000
                   2  c       1000000000
                   3  a       1000000000
                """);
    }

    @Test
    void aBlankTimeComesAfterTheGivenOnes() throws IOException {
        Run run = replay("member,value,timestamp\nb,1,\nc,1,\na,1,\nd,1,2024-01-02\n", "--format csv");
        assertThat(run.out()).isEqualTo("rank,member,score\n1,d,1\n2,b,1\n3,c,1\n4,a,1\n");
    }

    @Test
    void topMayExceedAPage() throws IOException {
        String rows = IntStream.range(0, 10_010)
                .mapToObj(number -> "m" + number + "," + -number)
                .collect(Collectors.joining("\n"));
        Run run = replay("member,value\n" + rows, "--top 10005 --format csv");
        assertThat(run.out()).endsWith("\n10005,m10004,-10004\n").hasLineCount(10_006);
        assertThat(run.err()).contains("10,010 events, 10,010 members; showing the best 10005");
    }

    @Test
    void warnsThatLatestFollowsTheFileOrder() throws IOException {
        Run run = replay("member,value,timestamp\nann,2,2024-01-02\nann,1,2024-01-01\n", "--aggregation latest");
        assertThat(run.err()).contains("line 3 is older than a row above it");
    }

    @Test
    void csvKeepsFormulasAsText() throws IOException {
        Run run = replay("member,value\n=1+1,5\n@sum,4\n-2+3,3\n-7,2\n\"a,\"\"b\",-1\n", "--format csv");
        assertThat(run.out())
                .isEqualTo("rank,member,score\n1,'=1+1,5\n2,'@sum,4\n3,'-2+3,3\n4,-7,2\n5,\"a,\"\"b\",-1\n");
        assertThat(run.err()).contains("an apostrophe before 3 member ids");
    }

    @Test
    void tableAlignsWideCharactersAndSpellsOutControls() throws IOException {
        String scientist = "👩\u200D🔬";
        Run run = replay("member,value\n王小明,4\n" + scientist + ",3\n\"a\nb\",2\n\u001b[2J,1\n", "");
        assertThat(run.out().lines())
                .containsExactly(
                        "rank  member     score",
                        "   1  王小明         4",
                        "   2  " + scientist + "             3",
                        "   3  a\\nb           2",
                        "   4  \\u001b[2J      1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ann,9223372036854775807,  | --all                    | line 3: the event for 'ann' was rejected: the value
            bob,1e30,                 | --all                    | line 3: the event for 'bob' was rejected: the value
            bob,1,1999-01-01          | --encoding packed        | line 3: the event for 'bob' was rejected: the time
            bob,1,2204-01-01          | --all                    | more than a day in the future
            bob,x,                    | --all                    | line 3: 'x' in the column 'value' is not a number
            bob,1,                    | --order highest,lowest   | --order lists 2 directions but the file has 1 value
            bob,1.5,                  | --skip-bad-rows          | pass --decimals 1
            bob,1.200,                | --skip-bad-rows          | pass --locale en for the first
            bob,1.5,                  | --skip-bad-rows --locale de | does not fit --locale
            bob,1,01/02/2024          | --skip-bad-rows --locale en | a locale with a country
            bob,1,200,x               | --where member=ann       | line 3: the row has 4 cells
            bob,1,                    | --where member=Bob       | no row is left to rank; --where left out 2 rows
            bob,1,                    | --where event=final      | the header needs a column 'event'
            bob,1,                    | --where final            | --where takes HEADER=VALUE
            bob,1,                    | --locale german          | --locale takes a known tag
            bob,1,                    | --top 0                  | --top must be at least 1
            bob,1,                    | --top 3 --all            | give --top or --all, not both
            bob,1,                    | --shards 0               | shards
            bob,1,                    | --ranks dense --shards 2 | DENSE
            """)
    void anErrorIsOneLineAndNoRanking(String row, String options, String message) throws IOException {
        Run run = replay("member,value,timestamp\nann,1,2024-01-02\n" + row, options);
        assertThat(run.err()).startsWith("error: ").contains(message).hasLineCount(1);
        assertThat(run.out()).isEmpty();
        assertThat(run.exitCode()).isEqualTo(1);
    }

    @Test
    void packedTakesOneColumn() throws IOException {
        assertThat(replay("member,value,value2\nann,1,2\n", "--encoding packed").err())
                .contains("holds one value column but the file has 2");
    }

    @Test
    void aUriWithoutASchemeGetsTheExpectedForm() {
        assertThat(Run.of("demo", "--redis", "127.0.0.1:1").err()).contains("redis://[[user]:password@]host");
    }

    @Test
    void namesAMissingFile() {
        Path missing = folder.resolve("missing.csv");
        assertThat(Run.replay(missing, "").err())
                .isEqualToIgnoringNewLines("error: cannot read " + missing + ": no such file");
    }

    @Test
    void aMistypedOptionDoesNotShowThePassword() throws IOException {
        Run run = replay("member,value\n", "--rediss redis://me:s3cr@et@127.0.0.1");
        assertThat(run.err()).contains("--rediss").doesNotContain("s3cr");
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(Run.of("replay", "redis://:s3cret@127.0.0.1").err())
                .contains("cannot read")
                .doesNotContain("s3cr");
    }

    private Run replay(String text, String options) throws IOException {
        return Run.replay(Files.writeString(folder.resolve("events.csv"), text), options);
    }
}
