package io.leaderboard.bench.ratios;

import static io.leaderboard.bench.report.Table.count;
import static java.util.Objects.requireNonNull;

import io.leaderboard.bench.report.Goal;
import io.leaderboard.bench.report.Spread;
import java.util.List;
import java.util.Locale;

/** Draws each row as a bar from its goal, on a logarithmic axis: to the right is better, whichever way the goal points. */
final class Chart {
    private static final int WIDTH = 940;
    private static final int MARGIN = 20;
    private static final int TOP = 96;
    private static final int ROW_HEIGHT = 22;
    private static final int RESULT_X = 440;
    private static final int GOAL_TEXT_X = 520;
    private static final int GOAL_X = 730;
    private static final int DOUBLING_WIDTH = 80;
    private static final double WIDEST_MARGIN = 4;
    private static final List<String> TICKS = List.of("4× worse", "2× worse", "goal", "2× better", "4× better");

    private static final String INK = "#1f2328";
    private static final String FAINT = "#59636e";
    private static final String MET = "#2f7fc1";
    private static final String MISSED = "#d4581a";

    private final StringBuilder svg = new StringBuilder();

    private Chart() {}

    static String draw(Report report) {
        return new Chart().render(report);
    }

    private String render(Report report) {
        List<Finding> rows =
                report.rows().stream().filter(row -> row.goal() != null).toList();
        int bottom = TOP + rows.size() * ROW_HEIGHT;
        int height = bottom + 40;
        svg.append("<svg xmlns='http://www.w3.org/2000/svg' width='%s' height='%s' viewBox='0 0 %s %s' role='img'"
                .formatted(WIDTH, height, WIDTH, height));
        svg.append(
                " font-family='Helvetica, Arial, sans-serif' font-size='12'>\n<title>Results against their goals</title>\n");
        box(0, 0, WIDTH, height, "#ffffff");
        svg.append("<g font-size='16' font-weight='bold'>\n");
        text(MARGIN, 32, "start", INK, "Results against their goals, on " + count(report.members()) + " members");
        svg.append("</g>\n");
        text(MARGIN, 52, "start", FAINT, report.machine().summary());
        for (int i = 0; i < rows.size(); i += 2) {
            box(MARGIN - 6, TOP + i * ROW_HEIGHT, WIDTH - 2 * MARGIN + 12, ROW_HEIGHT, "#f6f8fa");
        }
        axis(bottom);
        for (int i = 0; i < rows.size(); i++) {
            row(rows.get(i), TOP + i * ROW_HEIGHT + ROW_HEIGHT / 2);
        }
        text(
                MARGIN,
                bottom + 24,
                "start",
                FAINT,
                "Blue met its goal and orange missed it. A bar is the median of the rounds, a line their range; an arrow runs off the scale.");
        return svg.append("</svg>\n").toString();
    }

    private void axis(int bottom) {
        text(RESULT_X, TOP - 8, "end", FAINT, "result");
        text(GOAL_TEXT_X, TOP - 8, "end", FAINT, "goal");
        for (int tick = 0; tick < TICKS.size(); tick++) {
            int x = GOAL_X + (tick - TICKS.size() / 2) * DOUBLING_WIDTH;
            box(x - 0.5, TOP, 1, bottom - TOP, x == GOAL_X ? INK : "#d1d9e0");
            text(x, TOP - 8, "middle", FAINT, TICKS.get(tick));
        }
    }

    private void row(Finding row, int y) {
        Goal goal = requireNonNull(row.goal());
        Spread result = row.result();
        boolean met = goal.isMetBy(result.median());
        String colour = met ? MET : MISSED;
        text(MARGIN, y + 4, "start", INK, row.title().replace("`", ""));
        text(RESULT_X, y + 4, "end", met ? INK : MISSED, row.resultText());
        text(GOAL_TEXT_X, y + 4, "end", FAINT, row.goalText());
        double margin = goal.margin(result.median());
        double end = x(margin);
        span(GOAL_X, end, y, 12, colour);
        span(x(goal.margin(result.low())), x(goal.margin(result.high())), y, 1.5, INK);
        if (margin > WIDEST_MARGIN || margin < 1 / WIDEST_MARGIN) {
            svg.append(String.format(
                    Locale.ROOT, "<path d='M%.1f %d v12 l%d -6z' fill='%s'/>\n", end, y - 6, met ? 9 : -9, colour));
        }
    }

    private static double x(double margin) {
        double shown = Math.max(1 / WIDEST_MARGIN, Math.min(WIDEST_MARGIN, margin));
        return GOAL_X + DOUBLING_WIDTH * Math.log(shown) / Math.log(2);
    }

    private void span(double from, double to, int y, double thickness, String colour) {
        box(Math.min(from, to), y - thickness / 2, Math.abs(to - from), thickness, colour);
    }

    private void box(double x, double y, double width, double height, String colour) {
        svg.append(String.format(
                Locale.ROOT,
                "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' fill='%s'/>\n",
                x,
                y,
                width,
                height,
                colour));
    }

    private void text(int x, int y, String anchor, String colour, String text) {
        String escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
        svg.append(
                "<text x='%s' y='%s' text-anchor='%s' fill='%s'>%s</text>\n".formatted(x, y, anchor, colour, escaped));
    }
}
