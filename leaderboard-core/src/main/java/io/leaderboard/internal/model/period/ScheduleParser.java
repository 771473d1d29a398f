package io.leaderboard.internal.model.period;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the stored form of a {@link Schedule}. */
public final class ScheduleParser {
    private ScheduleParser() {}

    /** Seasons come without their list, which is stored apart. */
    public static Schedule parse(String text) {
        Matcher window = Pattern.compile("(.*)\\.last\\((\\d+)\\)").matcher(text);
        if (window.matches()) {
            return new Rolling(parse(window.group(1)), Integer.parseInt(window.group(2)));
        }
        String[] words = text.split("[( )]", -1);
        return switch (words[0]) {
            case "never" -> AllTime.INSTANCE;
            case "seasons" -> SeasonList.NONE;
            case "every" -> new FixedSteps(Duration.parse(words[1]).toSeconds());
            case "hourly" -> new Hours(ZoneId.of(words[2]), LocalTime.parse(words[1]));
            case "daily" -> new Dates(Dates.Unit.DAY, DayOfWeek.MONDAY, ZoneId.of(words[2]), LocalTime.parse(words[1]));
            case "weekly" ->
                new Dates(Dates.Unit.WEEK, DayOfWeek.valueOf(words[1]), ZoneId.of(words[3]), LocalTime.parse(words[2]));
            case "monthly" ->
                new Dates(Dates.Unit.MONTH, DayOfWeek.MONDAY, ZoneId.of(words[2]), LocalTime.parse(words[1]));
            default -> throw new IllegalArgumentException("there is no reset named " + words[0]);
        };
    }
}
