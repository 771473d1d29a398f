package io.leaderboard.cli.output;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.utils.WCWidth;

/** Shows text from users on a terminal. */
public final class Text {
    /** Control characters, line separators, and the marks that turn the direction of the rest of a line. */
    private static final Pattern UNPRINTABLE =
            Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]");

    private static final Pattern GRAPHEME = Pattern.compile("\\X");
    private static final Pattern FLAG_OR_EMOJI_STYLE = Pattern.compile("[\\x{1F1E6}-\\x{1F1FF}\\x{FE0F}]");
    private static final int LONGEST_QUOTE = 60;

    private Text() {}

    /** Spells out the characters that a terminal would act on. */
    public static String printable(String text) {
        return UNPRINTABLE
                .matcher(text)
                .replaceAll(
                        found -> Matcher.quoteReplacement(escape(found.group().charAt(0))));
    }

    /** Quotes a value for a message, cut short if it is long. */
    public static String quote(String value) {
        boolean fits = value.codePointCount(0, value.length()) <= LONGEST_QUOTE;
        return "'" + (fits ? value : value.substring(0, value.offsetByCodePoints(0, LONGEST_QUOTE)) + "...") + "'";
    }

    /** Returns a number with its noun, such as "1 event" or "1,200 events". */
    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** Returns how many terminal columns printable text takes. */
    static int width(String text) {
        if (text.chars().allMatch(character -> character < 0x80)) {
            return text.length();
        }
        return GRAPHEME.matcher(text)
                .results()
                .mapToInt(grapheme -> graphemeWidth(grapheme.group()))
                .sum();
    }

    private static int graphemeWidth(String grapheme) {
        return FLAG_OR_EMOJI_STYLE.matcher(grapheme).find()
                ? 2
                : grapheme.codePoints().map(WCWidth::wcwidth).reduce(0, Math::max);
    }

    private static String escape(char character) {
        return switch (character) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> String.format(Locale.ROOT, "\\u%04x", (int) character);
        };
    }
}
