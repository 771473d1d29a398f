package io.leaderboard.internal.model.period;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A span of one view, and the table that ranks it. */
public record Period(View view, Span span, Table table) {
    public String tableName() {
        return table.name();
    }

    public long order() {
        return table.order();
    }

    /** Returns whether the period has been over for this long. The answer is false if the duration is null. */
    public boolean isOverFor(@Nullable Duration duration, Instant now) {
        return duration != null && span.ends() && !now.isBefore(span.end().plus(duration));
    }

    public Optional<Period> previous() {
        return view.rolls() || !span.begins()
                ? Optional.empty()
                : view.at(span.start().minusNanos(1)).orElse(Period::previous);
    }

    public Optional<Period> next() {
        return view.rolls() || !span.ends()
                ? Optional.empty()
                : view.at(span.end()).orElse(Period::next);
    }

    private Optional<Period> orElse(Function<Period, Optional<Period>> beyondGap) {
        return span.ranked() ? Optional.of(this) : beyondGap.apply(this);
    }
}
