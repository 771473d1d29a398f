package io.leaderboard.internal.engine.submissions;

import io.leaderboard.LoggedSubmission;
import io.leaderboard.internal.model.Decay;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.spi.LogEntry;
import io.leaderboard.internal.value.Nanos;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An entry of a log, as users see it. */
record ShownSubmission(
        String id,
        LoggedSubmission.Kind kind,
        List<BigDecimal> values,
        Instant time,
        Instant receivedAt,
        Optional<String> metadata,
        boolean revoked)
        implements LoggedSubmission {

    static LoggedSubmission of(LogEntry entry, Definition definition) {
        return new ShownSubmission(
                entry.id(),
                switch (entry.kind()) {
                    case SUBMIT -> LoggedSubmission.Kind.SUBMIT;
                    case REMOVE -> LoggedSubmission.Kind.REMOVE;
                    default -> LoggedSubmission.Kind.SET;
                },
                Arrays.stream(valuesOf(entry, definition.decay()))
                        .mapToObj(value -> BigDecimal.valueOf(value, definition.decimals()))
                        .toList(),
                Nanos.toInstant(entry.nanos()),
                Instant.ofEpochMilli(entry.receivedMillis()),
                Optional.of(entry.metadata()).filter(text -> !text.isEmpty()),
                entry.revoked());
    }

    /** Decaying points have no given values if a write-behind merged them before the log was switched on. */
    private static long[] valuesOf(LogEntry entry, @Nullable Decay decay) {
        if (entry.values().length > 0 || entry.score().length == 0) {
            return entry.values();
        }
        return decay == null ? entry.score() : new long[] {decay.worth(entry.score(), entry.nanos())};
    }

    @Override
    public String toString() {
        return id + ": " + kind + " " + values + " at " + time + (revoked ? ", revoked" : "");
    }
}
