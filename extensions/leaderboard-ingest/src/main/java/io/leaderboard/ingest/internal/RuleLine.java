package io.leaderboard.ingest.internal;

import io.leaderboard.internal.value.Limits;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the words and signs of one line of rules, from left to right. */
final class RuleLine {
    private static final Pattern SPACE = Pattern.compile("[\\s\\h]*+(#.*)?", Pattern.DOTALL);
    private static final Pattern NAME = Pattern.compile("\"([^\"]+)\"|[\\p{L}_][\\p{L}\\p{M}\\p{N}_.:-]*");
    private static final Pattern NUMBER = Pattern.compile("[-−]?[0-9.][0-9.,]*+(?![\\p{L}_])");
    private static final Pattern DECIMAL = Pattern.compile("-?([0-9]++|[0-9]*+\\.[0-9]++)");

    private final String text;
    private int at;

    RuleLine(String text) {
        this.text = text;
        skipSpace();
    }

    boolean hasEnded() {
        return at == text.length();
    }

    /** Passes the next character if it is one of these. */
    boolean takes(String signs) {
        if (hasEnded() || signs.indexOf(text.charAt(at)) < 0) {
            return false;
        }
        at++;
        skipSpace();
        return true;
    }

    /** Passes the next word if it is this one. */
    boolean takesWord(String word) {
        Matcher name = here(NAME);
        boolean found = name.lookingAt() && name.group().equals(word);
        if (found) {
            pass(name);
        }
        return found;
    }

    boolean isAt(String signs) {
        return !hasEnded() && signs.indexOf(text.charAt(at)) >= 0;
    }

    String name(String what) {
        Matcher name = here(NAME);
        if (!name.lookingAt()) {
            throw expected(what);
        }
        pass(name);
        return Limits.checkText(what, name.group(1) == null ? name.group() : name.group(1));
    }

    String type() {
        boolean quoted = isAt("\"");
        String type = name("an action's type");
        if (!quoted && type.contains("-")) {
            throw new IllegalArgumentException(
                    "'" + type + "' is ambiguous: put spaces around a minus, or quotes around a type with a hyphen");
        }
        return type;
    }

    BigDecimal number() {
        Matcher number = here(NUMBER);
        if (!number.lookingAt()) {
            throw expected("a number");
        }
        String digits = number.group().replace('−', '-');
        if (!DECIMAL.matcher(digits).matches()) {
            throw new IllegalArgumentException(Limits.quote(number.group()) + " is not a number: write it like 1234.5");
        }
        pass(number);
        return Numbers.parse("a factor", digits);
    }

    IllegalArgumentException expected(String what) {
        return new IllegalArgumentException("expected " + what + ", but "
                + (hasEnded()
                        ? "the line ends"
                        : "found " + Limits.quote(text.substring(at).strip())));
    }

    private Matcher here(Pattern pattern) {
        return pattern.matcher(text).region(at, text.length());
    }

    private void pass(Matcher match) {
        at = match.end();
        skipSpace();
    }

    private void skipSpace() {
        Matcher space = here(SPACE);
        at = space.lookingAt() ? space.end() : at;
    }
}
