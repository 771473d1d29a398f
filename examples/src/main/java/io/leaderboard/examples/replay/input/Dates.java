package io.leaderboard.examples.replay.input;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the day of a timestamp. */
final class Dates {
    /** Which comes first in a date such as 01/02/2024. */
    enum Order {
        DAY_FIRST,
        MONTH_FIRST
    }

    private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?";
    private static final String DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th)?";
    private static final String MONTH = "(?<month>\\d{1,2})";
    private static final String MONTH_NAME = "(?<month>[a-z]{3,9})\\.?";
    private static final String YEAR = "(?<year>\\d{4}|\\d{2})";

    private static final Pattern[] UNAMBIGUOUS = {
        pattern("(?<year>\\d{4})[-/.年] ?" + MONTH + "[-/.月] ?" + DAY + "[.日]?"),
        pattern("(?<year>\\d{4})(?<month>\\d{2})(?<day>\\d{2})"),
        pattern(DAY + "\\. ?" + MONTH + "\\. ?" + YEAR),
        pattern(WEEKDAY + DAY + "\\.?[-/ ]" + MONTH_NAME + ",?[-/ ]" + YEAR),
        pattern(WEEKDAY + MONTH_NAME + "[- ]" + DAY + ",?[- ]" + YEAR)
    };

    /** With dashes the year needs four digits: 24-01-02 could also start with it. */
    private static final String SLASH_OR_DASH = "(?:/|-(?=.*\\d{4}))";

    private static final Pattern DAY_FIRST = pattern(DAY + SLASH_OR_DASH + MONTH + SLASH_OR_DASH + YEAR);
    private static final Pattern MONTH_FIRST = pattern(MONTH + SLASH_OR_DASH + DAY + SLASH_OR_DASH + YEAR);

    private Dates() {}

    /** Returns what the text means under each order that makes it a date. */
    static Map<Order, LocalDate> readings(String text) {
        Map<Order, LocalDate> readings = new EnumMap<>(Order.class);
        for (Pattern spelling : UNAMBIGUOUS) {
            if (add(readings, spelling.matcher(text), Order.values())) {
                return readings;
            }
        }
        add(readings, DAY_FIRST.matcher(text), Order.DAY_FIRST);
        add(readings, MONTH_FIRST.matcher(text), Order.MONTH_FIRST);
        return readings;
    }

    private static boolean add(Map<Order, LocalDate> readings, Matcher date, Order... orders) {
        if (!date.matches()) {
            return false;
        }
        try {
            LocalDate day = LocalDate.of(
                    year(date.group("year")), month(date.group("month")), Integer.parseInt(date.group("day")));
            for (Order order : orders) {
                readings.put(order, day);
            }
            return true;
        } catch (DateTimeException noSuchDay) {
            return false;
        }
    }

    /** Two digits mean the latest such year, up to next year: events have happened already. */
    private static int year(String digits) {
        int year = Integer.parseInt(digits);
        if (digits.length() == 4) {
            return year;
        }
        int latest = Year.now(ZoneOffset.UTC).getValue() + 1;
        return latest - Math.floorMod(latest - year, 100);
    }

    private static Month month(String text) {
        if (Character.isDigit(text.charAt(0))) {
            return Month.of(Integer.parseInt(text));
        }
        for (Month month : Month.values()) {
            if (month.name().startsWith(text.toUpperCase(Locale.ROOT))) {
                return month;
            }
        }
        throw new DateTimeException("no such month");
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }
}
