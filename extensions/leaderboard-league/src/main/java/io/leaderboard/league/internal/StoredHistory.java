package io.leaderboard.league.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.value.StoredText;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;

/** The records of a league's {@link RuleHistory}. A handle remembers them, and writes back those that the store has lost. */
final class StoredHistory {
    // Format 1.1 has one set of rules, under this key.
    private static final String ONLY_RULES = "ladder";
    private static final String RULES = "rules:";
    private static final String WHAT = "rules of a league";

    private final SeatPlans plans;
    private final AtomicReference<RuleHistory> known = new AtomicReference<>(RuleHistory.EMPTY);

    StoredHistory(SeatPlans plans) {
        this.plans = plans;
    }

    /** Returns what this handle has seen. No I/O. */
    RuleHistory known() {
        return Objects.requireNonNull(known.get());
    }

    /** Writes nothing unless the store has lost a record. */
    RuleHistory load() {
        RuleHistory before = known();
        RuleHistory stored = read();
        before.since().forEach((ladder, since) -> {
            if (stored.since().getOrDefault(ladder, Long.MAX_VALUE) > since) {
                add(ladder, since);
            }
        });
        return known.accumulateAndGet(stored, RuleHistory::with);
    }

    /** Stores rules, unless the store has them with an earlier time. */
    void add(Ladder ladder, long since) {
        // A deleted league must not get a record, because nothing would remove it.
        Futures.await(plans.board().known().confirmAlive());
        String key = UUID.nameUUIDFromBytes(ladder.text().getBytes(UTF_8)).toString();
        Futures.awaitWrite(records()
                .putIf(
                        key,
                        since + " " + ladder.text(),
                        old -> old.isEmpty() || parse(old.get()).getValue() > since));
    }

    private RuleHistory read() {
        CompletableFuture<Optional<String>> only = plans.records().get(ONLY_RULES);
        Map<Ladder, Long> since = new HashMap<>();
        Futures.await(records().all()).values().stream()
                .map(StoredHistory::parse)
                .forEach(rules -> since.put(rules.getKey(), rules.getValue()));
        Futures.await(only).ifPresent(text -> since.put(StoredText.parse(WHAT, text, Ladder::parse), 0L));
        return new RuleHistory(since);
    }

    private static Map.Entry<Ladder, Long> parse(String record) {
        return StoredText.parse(WHAT, record, text -> {
            String[] words = text.split(" ", 2);
            return Map.entry(Ladder.parse(words[1]), Long.parseLong(words[0]));
        });
    }

    private Ledger records() {
        return plans.records().under(RULES);
    }
}
