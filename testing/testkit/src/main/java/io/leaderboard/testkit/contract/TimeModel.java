package io.leaderboard.testkit.contract;

import static java.util.Objects.requireNonNull;

import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.testkit.BoardShape;
import io.leaderboard.testkit.ModelBoard;
import io.leaderboard.testkit.Row;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One partition over time, done the plain way: a list of events for each period, ranked from scratch when asked. It does
 * its own date arithmetic, on dates in Berlin.
 */
final class TimeModel {
    static final ZoneId ZONE = ZoneId.of("Europe/Berlin");
    static final Duration GRACE = Duration.ofHours(5);
    static final Duration RETENTION = Duration.ofDays(2);
    static final Duration IDLE = Duration.ofDays(3);

    private static final int WINDOW_DAYS = 3;

    /** The kinds of view. */
    enum Kind {
        DAY(Reset.daily(ZONE)),
        WEEK(Reset.weekly(ZONE)),
        ALL(Reset.never()),
        WINDOW(Reset.daily(ZONE).last(WINDOW_DAYS));

        @SuppressWarnings("ImmutableEnumChecker")
        final Reset reset;

        Kind(Reset reset) {
            this.reset = reset;
        }
    }

    /** A period, by its first date. All time and the window have the earliest. */
    record Stretch(Kind kind, LocalDate first) {
        static Stretch of(Kind kind, Instant time) {
            LocalDate date = LocalDate.ofInstant(time, ZONE);
            return new Stretch(
                    kind,
                    switch (kind) {
                        case DAY -> date;
                        case WEEK -> date.with(DayOfWeek.MONDAY);
                        case ALL, WINDOW -> LocalDate.MIN;
                    });
        }

        boolean isOverFor(Duration duration, Instant now) {
            return !first.equals(LocalDate.MIN)
                    && !now.isBefore(first.plusDays(kind == Kind.DAY ? 1 : 7)
                            .atStartOfDay(ZONE)
                            .toInstant()
                            .plus(duration));
        }
    }

    private record Event(Submission submission, boolean set) {}

    private final BoardShape shape;
    private final List<Kind> kinds;
    private final Map<Stretch, List<Event>> events = new HashMap<>();
    private final Map<Kind, LocalDate> closedThrough = new HashMap<>();
    private final Set<Stretch> settled = new HashSet<>();
    private final Set<String> banned = new HashSet<>();
    private final Instant registered;
    private final Set<String> bannedOnBoard;
    private Instant written = Instant.MIN;

    /** @param bannedOnBoard the bans of the whole board, which all its partitions share */
    TimeModel(BoardShape shape, List<Kind> kinds, Instant registered, Set<String> bannedOnBoard) {
        this.bannedOnBoard = bannedOnBoard;
        this.registered = registered;
        this.shape = shape;
        this.kinds = kinds;
    }

    Optional<Rejection> write(Submission submission, boolean set, Instant now) {
        Instant time = submission.time().orElseThrow();
        List<Stretch> keys = kinds.stream()
                .filter(kind -> kind != Kind.WINDOW || isInWindow(time, now))
                .map(kind -> Stretch.of(kind, time))
                .toList();
        if (keys.isEmpty()) {
            return Optional.of(Rejection.OUTSIDE_PERIODS);
        }
        touch(now);
        if (isBanned(submission.member())) {
            return Optional.of(Rejection.BANNED);
        }
        if (keys.stream().anyMatch(key -> isClosed(key, now))) {
            return Optional.of(Rejection.PERIOD_CLOSED);
        }
        for (Stretch key : keys) {
            List<Event> own = events.computeIfAbsent(key, ignored -> new ArrayList<>());
            own.removeIf(event -> set && event.submission.member().equals(submission.member()));
            own.add(new Event(submission, set));
        }
        return Optional.empty();
    }

    void remove(String member, Instant now) {
        touch(now);
        kinds.forEach(kind -> forget(Stretch.of(kind, now), member, now));
    }

    void ban(String member, Instant now) {
        touch(now);
        banned.add(member);
        evict(member, now);
    }

    void evict(String member, Instant now) {
        events.keySet().forEach(key -> forget(key, member, now));
    }

    void unban(String member, Instant now) {
        touch(now);
        banned.remove(member);
    }

    void close(Stretch key) {
        closedThrough.merge(key.kind, key.first, (one, other) -> one.isAfter(other) ? one : other);
    }

    void replace(List<Submission> submissions, Instant now) {
        touch(now);
        events.put(
                Stretch.of(kinds.get(0), now),
                submissions.stream()
                        .filter(submission -> !isBanned(submission.member()))
                        .map(submission -> new Event(submission, false))
                        .collect(Collectors.toCollection(ArrayList::new)));
    }

    /** Returns the standings that a handler is owed, after which old periods go. */
    Map<Stretch, List<Row>> keepHouse(Instant now) {
        Map<Stretch, List<Row>> owed = new HashMap<>();
        events.keySet().stream()
                .filter(key -> isClosed(key, now) && settled.add(key) && !key.isOverFor(Duration.ZERO, registered))
                .forEach(key -> owed.put(key, rows(key, now)));
        events.keySet().removeIf(key -> key.isOverFor(RETENTION, now));
        return owed;
    }

    boolean canBeDropped(Instant now) {
        return !written.plus(IDLE).isAfter(now)
                && events.keySet().stream().allMatch(key -> key.first.equals(LocalDate.MIN) || settled.contains(key));
    }

    List<Stretch> periods(Kind kind) {
        return events.keySet().stream()
                .filter(key -> key.kind == kind)
                .sorted(Comparator.comparing(Stretch::first))
                .toList();
    }

    List<Row> rows(Stretch key, Instant now) {
        ModelBoard board = new ModelBoard(shape);
        for (Event event : events.getOrDefault(key, List.of())) {
            if (key.kind != Kind.WINDOW || isInWindow(event.submission.time().orElseThrow(), now)) {
                if (event.set) {
                    board.set(event.submission, now);
                } else {
                    board.submit(event.submission, now);
                }
            }
        }
        return board.rows();
    }

    boolean isClosed(Stretch key, Instant now) {
        return key.isOverFor(GRACE, now)
                || (closedThrough.containsKey(key.kind) && !key.first.isAfter(closedThrough.get(key.kind)));
    }

    private boolean isBanned(String member) {
        return banned.contains(member) || bannedOnBoard.contains(member);
    }

    private void touch(Instant now) {
        written = now;
    }

    private void forget(Stretch key, String member, Instant now) {
        if (events.containsKey(key) && !isClosed(key, now)) {
            requireNonNull(events.get(key))
                    .removeIf(event -> event.submission.member().equals(member));
        }
    }

    private static boolean isInWindow(Instant time, Instant now) {
        return LocalDate.ofInstant(time, ZONE).plusDays(WINDOW_DAYS).isAfter(LocalDate.ofInstant(now, ZONE));
    }
}
