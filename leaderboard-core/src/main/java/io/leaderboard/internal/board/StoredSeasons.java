package io.leaderboard.internal.board;

import io.leaderboard.DefinitionConflictException;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Names;
import io.leaderboard.internal.time.SeasonList;
import io.leaderboard.internal.time.Span;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps seasons' bounds in the ledger, so that every handle means the same by a season's id. */
final class StoredSeasons {
    private StoredSeasons() {}

    /** Stores the seasons that are new, and returns them together with those stored before. */
    static SeasonList merge(String board, Ledger ledger, SeasonList given) {
        try {
            Map<String, String> stored = Futures.await(ledger.all(), false);
            SeasonList merged = with(given, stored);
            List<Span> added = given.seasons().stream()
                    .filter(season -> !stored.containsKey(Names.escape(season.id())))
                    .toList();
            if (added.isEmpty()) {
                return merged;
            }
            Futures.await(
                    Futures.forAll(added, season -> ledger.swap(Names.escape(season.id()), null, bounds(season))),
                    false);
            // Another process may have added others meanwhile.
            return with(given, Futures.await(ledger.all(), false));
        } catch (IllegalArgumentException conflict) {
            throw new DefinitionConflictException(
                    "board '" + board + "' exists with other seasons: the stored " + conflict.getMessage());
        }
    }

    private static SeasonList with(SeasonList given, Map<String, String> stored) {
        SeasonList merged = given;
        for (Map.Entry<String, String> season : stored.entrySet()) {
            String id = Names.unescape(season.getKey());
            if (!given.named(id).map(StoredSeasons::bounds).equals(Optional.of(season.getValue()))) {
                String[] bounds = season.getValue().split(" ", 2);
                merged = merged.then(id, Instant.parse(bounds[0]), Instant.parse(bounds[1]));
            }
        }
        return merged;
    }

    private static String bounds(Span season) {
        return season.start() + " " + season.end();
    }
}
