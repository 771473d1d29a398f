package io.leaderboard.bench.ratios;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.bench.report.Goal;
import io.leaderboard.bench.report.Machine;
import io.leaderboard.bench.report.Output;
import io.leaderboard.bench.report.Spread;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.xml.sax.InputSource;

class ReportTest {
    private static final Figures FIGURES = new Figures(
            Map.of(
                    "entry/Lettuce", timing(100, 100, 900),
                    "entry/Jedis", timing(200, 400, 100),
                    "entry/Redisson", timing(50, 50, 50),
                    "entry/packed", timing(400, 640, 300),
                    "entry/exact", timing(200, 480, 160),
                    "top-100/exact-10", timing(1_000, 1_000, 1_000),
                    "deep-page/exact-10", timing(125, 125, 125)),
            Map.of("plain", 100.0, "packed", 102.0, "exact-top", 190.0));

    @Test
    void dividesRoundByRoundByThePeerWithTheBestMedian() {
        Finding finding = entry("packed");

        assertThat(finding.peer()).isEqualTo(new Finding.Peer("Jedis", 200));
        assertThat(finding.result()).isEqualTo(new Spread(2, 1.6, 3));
        assertThat(finding.verdict()).isEqualTo("met");
    }

    @Test
    void saysWhenRoundsFallOnBothSidesOfTheGoal() {
        assertThat(entry("exact").verdict()).isEqualTo("**missed**, within the spread");
    }

    @Test
    void lessIsBetterForTimeAndMemory() {
        assertThat(List.of("deep-page/exact-10", "memory/packed", "memory/exact-top"))
                .map(ReportTest::judge)
                .map(finding -> finding.resultText() + " " + finding.goalText() + " " + finding.verdict())
                .containsExactly("8× ≤ 5× **missed**", "1.02× ≤ 1.02× met", "1.9× ≤ 0.9× **missed**");
    }

    @Test
    void savedFiguresGiveTheSameReport(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("figures.json");
        Output.save(file, report());

        assertThat(Output.load(file, Report.class)).isEqualTo(report());
        assertThat(report().markdown().replaceAll(" +", " "))
                .contains("| `entry`, 64 threads, `PACKED` | 400/s | Jedis | 200/s | 2× | 1.6 to 3 | ≥ 1.5× | met |")
                .contains("| entry/Jedis | 200 | 100 to 400 | 1.5 | 0.5 | 2.5 | 48 | 10% |");
    }

    @Test
    void theChartIsXmlAndKeepsTextAsText() throws Exception {
        InputSource svg = new InputSource(new StringReader(Chart.draw(report())));

        assertThat(DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(svg)
                        .getDocumentElement()
                        .getTextContent())
                .contains("<R&D> chip", "Redis memory a member, exactTop", "1.9×");
    }

    @Test
    void rowsHaveDistinctIds() {
        assertThat(Rows.all(1_000_000)).map(Row::id).doesNotHaveDuplicates();
    }

    private static Report report() {
        return new Report(
                new Machine("<R&D> chip", 2, 8, "Linux", "JDK", "Redis", "2025-01-01"),
                1_000,
                new Forks(Schedule.QUICK, false, List.of(), List.of()),
                List.of(entry("packed"), judge("memory/exact-top")),
                FIGURES);
    }

    private static Finding entry(String client) {
        return Row.speed(
                        "entry",
                        "`entry`, 64 threads, `PACKED`",
                        contender(client),
                        Work.entry().peers(),
                        Goal.atLeast(1.5))
                .judge()
                .apply(FIGURES);
    }

    private static Contender contender(String client) {
        return Work.entry().custom(client, Dataset.PLAIN, session -> random -> client);
    }

    private static Finding judge(String id) {
        return Rows.all(1_000_000).stream()
                .filter(row -> row.id().equals(id))
                .findFirst()
                .orElseThrow()
                .judge()
                .apply(FIGURES);
    }

    private static Timing timing(double first, double second, double third) {
        return new Timing(
                List.of(first, second, third), List.of(1.5), List.of(0.5), List.of(2.5), List.of(48.0), List.of(0.1));
    }
}
