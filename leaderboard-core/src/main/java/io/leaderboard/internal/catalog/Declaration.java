package io.leaderboard.internal.catalog;

import io.leaderboard.internal.value.StoredText;

/**
 * The stored record of a handler, or of the use of archives.
 *
 * @param number how often the declaration was forgotten before
 * @param sinceMillis when a handler was registered, or {@link #ALWAYS} if the record does not say
 */
record Declaration(long number, long sinceMillis) {
    static final long ALWAYS = Long.MIN_VALUE;
    private static final String FIRST = "-";

    static Declaration parse(String record) {
        return StoredText.parse("record of a handler or of archives", record, text -> {
            String[] parts = text.split(" ", 2);
            return new Declaration(
                    parts[0].equals(FIRST) ? 0 : Long.parseLong(parts[0]),
                    parts.length == 1 ? ALWAYS : Long.parseLong(parts[1]));
        });
    }

    String text() {
        return (number == 0 ? FIRST : Long.toString(number)) + (sinceMillis == ALWAYS ? "" : " " + sinceMillis);
    }

    /** Returns whether the other is the same declaration, made again later because the store had lost this one. */
    boolean precedes(Declaration other) {
        return number == other.number && sinceMillis < other.sinceMillis;
    }
}
