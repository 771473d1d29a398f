package io.leaderboard.internal.catalog;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.StoredText;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The version of a board's exclusions, and for each recent version the members that the next one has changed. With these, a
 * handle reads only what has changed. If it meets a gap, it reads everything.
 */
public record ExclusionLog(Registration board) {
    private static final String VERSION = "version";
    private static final Duration KEPT = Duration.ofHours(1);

    /** What a version has changed. */
    public enum Subject {
        SUSPENSIONS,
        BANS,
        EVERYTHING
    }

    record Step(long version, Subject subject, List<String> members) {
        static Step parse(String text) {
            return StoredText.words("change of the exclusions", text, -1, Step::read, Step::text);
        }

        private static Step read(String[] parts) {
            return new Step(
                    Long.parseLong(parts[0]),
                    Subject.valueOf(parts[1]),
                    Stream.of(parts).skip(2).map(Names::unescape).toList());
        }

        String text() {
            return version + " " + subject
                    + members.stream().map(member -> " " + Names.escape(member)).collect(Collectors.joining());
        }
    }

    public CompletableFuture<Long> version() {
        return head().get(VERSION)
                .thenApply(found -> found.map(text -> StoredText.number("version of the exclusions", text))
                        .orElse(0L));
    }

    /**
     * Makes a new version. Versions follow the clock, so a lost one is not used again. Of several callers, the first to store its
     * step wins, and the others complete that step before they try again.
     */
    CompletableFuture<Void> append(Subject subject, Collection<String> members, long atLeast) {
        long least = Math.max(atLeast, nowMillis());
        return Futures.repeat(() -> version().thenCompose(stored -> {
            String ours = new Step(Math.max(stored + 1, least), subject, List.copyOf(members)).text();
            return steps().putIfAbsent(key(stored), ours).thenCompose(found -> {
                String next = found.orElse(ours);
                String version = Long.toString(Step.parse(next).version);
                return head().swap(VERSION, stored == 0 ? null : Long.toString(stored), version)
                        .thenApply(ignored -> !next.equals(ours));
            });
        }));
    }

    /** Returns the steps that lead from one version to another, or nothing if they do not name all that has changed. */
    CompletableFuture<Optional<List<Step>>> between(long from, long to) {
        List<Step> found = new ArrayList<>();
        AtomicLong reached = new AtomicLong(from);
        // A board can have exclusions from before it had a log, so no step leads from version 0.
        return (from == 0 ? Futures.done() : Futures.repeat(() -> readOn(reached, to, found)))
                .thenApply(ignored -> reached.get() == to ? Optional.of(found) : Optional.empty());
    }

    private CompletableFuture<Boolean> readOn(AtomicLong reached, long to, List<Step> found) {
        return steps().page(key(reached.get() - 1)).thenApply(page -> {
            for (Map.Entry<String, String> stored : page) {
                Step step = Step.parse(stored.getValue());
                if (reached.get() >= to
                        || !stored.getKey().equals(key(reached.get()))
                        || step.subject == Subject.EVERYTHING) {
                    return false;
                }
                found.add(step);
                reached.set(step.version);
            }
            return page.size() == Ledger.PAGE;
        });
    }

    /** Returns the members whose suspensions have changed since a version. Blocks. */
    public List<String> suspendedSince(long version) {
        return steps().recordsAfter(version == 0 ? "" : key(version - 1))
                .map(stored -> Step.parse(stored.getValue()))
                .filter(step -> step.subject == Subject.SUSPENSIONS)
                .flatMap(step -> step.members.stream())
                .toList();
    }

    /** Removes the old steps. Blocks. */
    public void trim() {
        long before = nowMillis() - KEPT.toMillis();
        Stream<Map.Entry<String, String>> old =
                steps().records().takeWhile(stored -> Step.parse(stored.getValue()).version < before);
        Paged.forEachPiece(old, Ledger.PAGE, piece -> Futures.awaitWrite(steps().remove(piece)));
    }

    /** Takes the ids off the steps that name one of these members. The steps stay, so that no late caller can store others. */
    public CompletableFuture<Void> erase(Set<String> members) {
        return steps().forEach((key, text) -> {
            Step step = Step.parse(text);
            return step.members.stream().anyMatch(members::contains)
                    ? steps().swap(key, text, new Step(step.version, Subject.EVERYTHING, List.of()).text())
                    : Futures.done();
        });
    }

    private long nowMillis() {
        return board.backend().time().millis().orElseGet(System::currentTimeMillis);
    }

    private static String key(long version) {
        return String.format(Locale.ROOT, "%019d", version);
    }

    private Ledger head() {
        return board.records(StoredKind.EXCLUSIONS_VERSION);
    }

    private Ledger steps() {
        return board.records(StoredKind.EXCLUSIONS_LOG);
    }
}
