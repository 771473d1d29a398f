package io.leaderboard.examples.replay.input;

import io.leaderboard.cli.output.Text;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** Points out the first ids that are probably one member typed two ways. Ids are exact, so they are not merged. */
final class LookAlikes {
    private static final int MOST_REMEMBERED = 10_000;

    private final Map<String, String> spellings = new HashMap<>();
    private final Consumer<String> notes;
    private boolean noted;

    LookAlikes(Consumer<String> notes) {
        this.notes = notes;
    }

    void check(long line, String member) {
        if (noted) {
            return;
        }
        String plain = Normalizer.normalize(member, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
        String earlier =
                spellings.size() < MOST_REMEMBERED ? spellings.putIfAbsent(plain, member) : spellings.get(plain);
        if (earlier != null && !earlier.equals(member)) {
            notes.accept(Text.quote(member) + " on line " + line + " and " + Text.quote(earlier)
                    + " are ranked as two members; ids that differ only in letter case or width are not merged");
            noted = true;
        }
    }
}
