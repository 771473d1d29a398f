package io.leaderboard.internal.roster;

import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.StoredText;
import java.util.Map;

/**
 * One stay of a member in a team, from one stamp until another.
 *
 * @param until {@link #PRESENT} while the member is in the team
 */
public record Membership(String member, long from, long until) {
    /** The end of what has not ended. */
    public static final long PRESENT = Long.MAX_VALUE;

    static final String TEAMS = "t/";

    /** Returns whether the member was in the team just before a period's end. */
    public boolean countsFor(long end) {
        return from < end && end <= until;
    }

    static String prefixOf(String escapedTeam) {
        return TEAMS + escapedTeam + "/";
    }

    static String prefixOfPresent(String escapedTeam) {
        return prefixOf(escapedTeam) + "+";
    }

    static Map.Entry<String, String> record(String escapedTeam, String escapedMember, long from, long until) {
        return until == PRESENT
                ? Map.entry(prefixOfPresent(escapedTeam) + escapedMember, Long.toString(from))
                : Map.entry(prefixOf(escapedTeam) + "-" + escapedMember + "/" + from, Long.toString(until));
    }

    /** Returns the {@link #prefixOf} that a record's key has. */
    static String prefixIn(String key) {
        return key.substring(0, key.indexOf('/', TEAMS.length()) + 1);
    }

    static String teamIn(String prefix) {
        return StoredText.parse(
                "name of a team", prefix, text -> Names.unescape(text.substring(TEAMS.length(), text.length() - 1)));
    }

    static Membership parse(Map.Entry<String, String> record) {
        return StoredText.parse("member of a team", record.getKey(), key -> {
            int sign = key.indexOf('/', TEAMS.length()) + 1;
            long value = Long.parseLong(record.getValue());
            if (key.charAt(sign) == '+') {
                return new Membership(Names.unescape(key.substring(sign + 1)), value, PRESENT);
            }
            int slash = key.lastIndexOf('/');
            return new Membership(
                    Names.unescape(key.substring(sign + 1, slash)), Long.parseLong(key.substring(slash + 1)), value);
        });
    }
}
