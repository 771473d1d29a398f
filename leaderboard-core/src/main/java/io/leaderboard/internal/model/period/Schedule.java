package io.leaderboard.internal.model.period;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rule that divides time into periods. Its {@code toString} is its stored form. */
public interface Schedule {
    /** Reads a stored form. Seasons come without their list, which is stored apart. */
    static Schedule parse(String text) {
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

    /** Returns the word with which the names of this schedule's tables begin. */
    String kind();

    Span spanAt(Instant time);

    /** Returns the period with this id, unless it is a season that this schedule does not know. */
    Optional<Span> named(String id);
}
