package io.leaderboard.acceptance.model;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** All that has happened to one member in one partition, so that it can be replayed without a submission. */
final class Journal {
    /** Something that happened to some periods. It gets the periods that it is to act on this time. */
    private record Event(
            Optional<String> id,
            Instant made,
            List<ModelPeriod> periods,
            Consumer<List<ModelPeriod>> work,
            Runnable onRevoke) {}

    /** Whether a restore has added to the scores, after which the manual lets the board refuse. */
    boolean isCombined;

    private final Settings settings;
    private final String member;
    private final List<Event> events = new ArrayList<>();
    private final Set<String> forgotten = new HashSet<>();

    Journal(Settings settings, String member) {
        this.settings = settings;
        this.member = member;
    }

    void add(
            Optional<String> id,
            Instant made,
            List<ModelPeriod> periods,
            Consumer<List<ModelPeriod>> work,
            Runnable onRevoke) {
        events.add(new Event(id, made, periods, work, onRevoke));
    }

    /** The manual lets the board refuse to revoke what came before a replacement. */
    void forgetIdsIn(ModelPeriod replaced) {
        events.stream()
                .filter(event -> event.periods.contains(replaced))
                .forEach(event -> event.id.ifPresent(forgotten::add));
    }

    List<String> revocable() {
        return isCombined
                ? List.of()
                : events.stream()
                        .flatMap(event -> event.id.stream())
                        .filter(id -> !forgotten.contains(id))
                        .toList();
    }

    /** Returns what the member has in each of the submission's periods without it. An id that has counted twice is revoked as a whole. */
    Map<ModelPeriod, Optional<Standing>> revoke(String id, Instant now) {
        List<Event> revoked = events.stream()
                .filter(event -> event.id.equals(Optional.of(id)))
                .toList();
        events.removeAll(revoked);
        revoked.forEach(event -> event.onRevoke.run());
        Map<ModelPeriod, ModelPeriod> replays = new HashMap<>();
        UnaryOperator<ModelPeriod> replayOf = period ->
                replays.computeIfAbsent(period, own -> new ModelPeriod(settings, own.key, (any, anyone) -> {}));
        for (Event event : events) {
            replays.values().forEach(period -> period.roll(event.made));
            event.work.accept(event.periods.stream().map(replayOf).toList());
        }
        replays.values().forEach(period -> period.roll(now));
        return revoked.stream()
                .flatMap(event -> event.periods.stream())
                .distinct()
                .collect(Collectors.toMap(
                        period -> period, period -> replayOf.apply(period).of(member)));
    }
}
