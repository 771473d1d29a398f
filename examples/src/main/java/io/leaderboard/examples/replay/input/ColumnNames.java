package io.leaderboard.examples.replay.input;

import io.leaderboard.cli.output.Text;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The headers that the user has named. Where none is named, the usual ones count.
 *
 * @param where the cells that a row may have under each header, to be read
 */
public record ColumnNames(
        @Nullable String member,
        List<String> values,
        @Nullable String time,
        Map<String, List<String>> where) {
    public static final ColumnNames USUAL = new ColumnNames(null, List.of(), null, Map.of());

    /** Returns a title in the form in which titles are compared. */
    static String plain(String title) {
        return Normalizer.normalize(title, Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[\\h_-]", "");
    }

    List<Integer> findMember(List<String> titles) {
        return member == null ? findUsual(titles, "member", "player|name|user") : findNamed(titles, member);
    }

    /** Returns the columns that could be a value, counted from 1. */
    List<Integer> findValue(List<String> titles, int number) {
        if (!values.isEmpty()) {
            return number <= values.size() ? findNamed(titles, values.get(number - 1)) : List.of();
        }
        return number == 1
                ? findUsual(titles, "value1?", "score1?|points")
                : findUsual(titles, "value" + number, "score" + number);
    }

    List<Integer> findTime(List<String> titles) {
        if (time == null) {
            return findUsual(titles, "timestamp", "date|time|datetime");
        }
        return time.isEmpty() ? List.of() : findNamed(titles, time);
    }

    /** Returns in words what a row lacks to be the header. */
    List<String> missingFrom(List<String> titles) {
        List<String> missing = new ArrayList<>();
        if (findMember(titles).isEmpty()) {
            missing.add(member == null ? "'member' (or choose one with --member)" : Text.quote(member));
        }
        for (int number = 1; number <= Math.max(1, values.size()); number++) {
            if (findValue(titles, number).isEmpty()) {
                missing.add(
                        values.isEmpty() ? "'value' (or choose one with --value)" : Text.quote(values.get(number - 1)));
            }
        }
        if (time != null && !time.isEmpty() && findTime(titles).isEmpty()) {
            missing.add(Text.quote(time));
        }
        where.keySet().stream()
                .filter(name -> findNamed(titles, name).isEmpty())
                .map(Text::quote)
                .forEach(missing::add);
        return missing;
    }

    /** The very same title goes before one that differs in case or spaces. */
    static List<Integer> findNamed(List<String> titles, String name) {
        return find(
                titles,
                titles.contains(name)
                        ? name::equals
                        : title -> !title.isEmpty() && plain(title).equals(plain(name)));
    }

    /** Another name counts only where the file lacks the proper one. A column that the user has named has no other role. */
    private List<Integer> findUsual(List<String> titles, String proper, String others) {
        Set<String> named = Stream.concat(Stream.of(member, time).filter(Objects::nonNull), values.stream())
                .map(ColumnNames::plain)
                .collect(Collectors.toSet());
        List<Integer> found = find(titles, title -> plain(title).matches(proper) && !named.contains(plain(title)));
        return found.isEmpty()
                ? find(titles, title -> plain(title).matches(others) && !named.contains(plain(title)))
                : found;
    }

    private static List<Integer> find(List<String> titles, Predicate<String> matches) {
        return IntStream.range(0, titles.size())
                .filter(column -> matches.test(titles.get(column)))
                .boxed()
                .toList();
    }
}
