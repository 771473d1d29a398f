package io.leaderboard.internal.maintenance.copy;

import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.value.StoredText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Combines a league's rules with those of a backup or of a copy's source, so that the source's periods keep theirs. Its
 * methods block.
 *
 * @param records the league's own
 */
record LeagueRulesTransfer(Ledger records) {
    private static final String HISTORY = "rules:";
    private static final String PERIODS = "seats:";
    private static final String NO_RULES = "-";
    // Format 1.1 has one set of rules, under this key.
    private static final String ONLY_RULES = "ladder";

    /** Rules that a league was given at a time, or that a period has which began just after it. */
    private record Rules(long millis, String text, boolean ofPeriod) {
        String tiers() {
            return text.split(";", 2)[0] + ",";
        }

        /** The same settings make rules with a minimum score now, which format 1.1 lacks. */
        boolean isSameAs(Rules source) {
            return text.equals(source.text) || text.startsWith(source.text + ";minimumScore=");
        }
    }

    Map<String, String> all() {
        return Futures.await(records.all());
    }

    /** Throws if this league's tiers are others than the source's, or if its own rules would reach into the source's past. */
    void check(Map<String, String> source) {
        List<Rules> theirs = rulesIn(source);
        for (Rules own : rulesIn(all())) {
            boolean isPlaced = own.ofPeriod
                    || theirs.stream()
                            .anyMatch(other ->
                                    !other.ofPeriod && own.text.equals(other.text) && other.millis <= own.millis);
            for (Rules other : theirs) {
                if (!own.tiers().startsWith(other.tiers()) && !other.tiers().startsWith(own.tiers())) {
                    throw refusal(other, own, "");
                }
                if (!isPlaced && !own.isSameAs(other) && own.millis <= other.millis) {
                    throw refusal(other, own, " from an earlier time; delete the target, and build it again");
                }
            }
        }
    }

    /** Also throws if members here have seats by other rules than the source's period has, because a copy leaves them there. */
    void checkForCopy(Map<String, String> source) {
        check(source);
        List<Rules> theirs = rulesIn(source);
        for (Rules own : rulesIn(all())) {
            for (Rules other : theirs) {
                if (own.ofPeriod && other.ofPeriod && own.millis == other.millis && !own.text.equals(other.text)) {
                    throw refusal(other, own, " in the same period; copy into a league that nobody has played in");
                }
            }
        }
    }

    /** Lets each period take its rules anew, once nobody has a seat in it. */
    void clearPeriods() {
        Ledger periods = records.under(PERIODS);
        Futures.awaitWrite(periods.forEach((key, rules) -> periods.swap(key, rules, NO_RULES)));
    }

    /** A period's rules replace the target's. Of two times at which the same rules were given, the earlier holds. */
    void load(String key, String value) {
        Futures.awaitWrite(records.putIf(
                key,
                value,
                own -> own.isEmpty()
                        || (key.startsWith(PERIODS) && !value.equals(NO_RULES) && !value.equals(own.get()))
                        || (key.startsWith(HISTORY) && given(value).millis < given(own.get()).millis)));
    }

    private static List<Rules> rulesIn(Map<String, String> records) {
        List<Rules> all = new ArrayList<>();
        records.forEach((key, value) -> {
            if (key.equals(ONLY_RULES)) {
                all.add(new Rules(0, value, false));
            } else if (key.startsWith(HISTORY)) {
                all.add(given(value));
            } else if (key.startsWith(PERIODS) && !value.equals(NO_RULES)) {
                all.add(StoredText.parse(
                        "rules of a period",
                        value,
                        text -> new Rules(
                                Long.parseLong(key.substring(PERIODS.length())) - 1, text.split(" ", 3)[2], true)));
            }
        });
        return all;
    }

    private static Rules given(String record) {
        return StoredText.parse("rules of a league", record, text -> {
            String[] words = text.split(" ", 2);
            return new Rules(Long.parseLong(words[0]), words[1], false);
        });
    }

    private static IllegalArgumentException refusal(Rules source, Rules own, String more) {
        return new IllegalArgumentException(
                "the source's league has " + source.text + ", but the target has " + own.text + more);
    }
}
