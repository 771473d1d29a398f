package io.leaderboard.internal.model.period;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.leaderboard.BoardPeriod;
import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Reset;
import io.leaderboard.internal.facade.Resets;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The calendar arithmetic, through the periods that a board reports. */
class ResetTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    private final LeaderboardStore store = InMemoryStore.create();
    private int boards;

    @Test
    void daysFollowTheWallClock() {
        Reset daily = Reset.daily(BERLIN);
        assertPeriod(daily, "2025-03-30T12:00:00Z", "2025-03-30", "2025-03-29T23:00:00Z", "2025-03-30T22:00:00Z");
        assertPeriod(daily, "2025-10-26T12:00:00Z", "2025-10-26", "2025-10-25T22:00:00Z", "2025-10-26T23:00:00Z");
        Reset shanghai = Reset.daily(ZoneId.of("Asia/Shanghai")).at(LocalTime.of(5, 0));
        assertPeriod(shanghai, "2024-12-31T20:59:59Z", "2024-12-31", "2024-12-30T21:00:00Z", "2024-12-31T21:00:00Z");
    }

    @Test
    void aSkippedOrRepeatedTimeResetsOnce() {
        Reset early = Reset.daily(BERLIN).at(LocalTime.of(2, 30));
        assertPeriod(early, "2025-03-30T01:10:00Z", "2025-03-29", "2025-03-29T01:30:00Z", "2025-03-30T01:30:00Z");
        assertPeriod(early, "2025-10-26T01:10:00Z", "2025-10-26", "2025-10-26T00:30:00Z", "2025-10-27T01:30:00Z");
        Reset hourly = Reset.hourly(BERLIN);
        assertPeriod(
                hourly,
                "2025-10-26T00:30:00Z",
                "2025-10-26T02:00+02:00",
                "2025-10-26T00:00:00Z",
                "2025-10-26T01:00:00Z");
        assertPeriod(
                hourly,
                "2025-10-26T01:30:00Z",
                "2025-10-26T02:00+01:00",
                "2025-10-26T01:00:00Z",
                "2025-10-26T02:00:00Z");
    }

    @Test
    void weeksAndMonthsCrossTheYear() {
        assertPeriod(
                Reset.weekly(ZoneOffset.UTC),
                "2021-01-03T12:00:00Z",
                "2020-W53",
                "2020-12-28T00:00:00Z",
                "2021-01-04T00:00:00Z");
        assertPeriod(
                Reset.weekly(ZoneOffset.UTC, DayOfWeek.SUNDAY),
                "2025-01-02T12:00:00Z",
                "2025-W01",
                "2024-12-29T00:00:00Z",
                "2025-01-05T00:00:00Z");
        assertPeriod(
                Reset.monthly(ZoneOffset.UTC).at(LocalTime.of(5, 0)),
                "2025-01-01T04:00:00Z",
                "2024-12",
                "2024-12-01T05:00:00Z",
                "2025-01-01T05:00:00Z");
    }

    @Test
    void periodsTileTimeAroundEveryKindOfChangeAndAreFoundByTheirIds() {
        Random random = new Random(1);
        for (String name : List.of(
                "Europe/Berlin",
                "Australia/Lord_Howe",
                "Pacific/Apia",
                "America/Sao_Paulo",
                "America/St_Johns",
                "Asia/Kathmandu")) {
            ZoneId zone = ZoneId.of(name);
            for (ZoneOffsetTransition change : zone.getRules().getTransitions()) {
                LocalTime time = LocalTime.of(random.nextInt(4), 15 * random.nextInt(4));
                for (Reset reset : List.of(
                        Reset.hourly(zone).at(time.withHour(0)),
                        Reset.daily(zone).at(time),
                        Reset.weekly(zone, DayOfWeek.of(1 + random.nextInt(7))).at(time),
                        Reset.monthly(zone).at(time))) {
                    assertTiles(Resets.scheduleOf(reset), change.getInstant());
                }
            }
        }
    }

    @Test
    void aBadRuleNamesItsCause() {
        Instant now = Instant.parse("2025-06-01T00:00:00Z");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Reset.hourly(BERLIN).at(LocalTime.NOON))
                .withMessageContaining("12:00");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Reset.rolling(Duration.ofMinutes(150), Duration.ofHours(1)))
                .withMessageContaining("whole steps");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Reset.daily(BERLIN).last(1_501))
                .withMessageContaining("1500");
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        Reset.season("a", now, now.plusSeconds(9)).then("b", now.plusSeconds(8), now.plusSeconds(20)))
                .withMessageContainingAll("'a'", "'b'");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Leaderboard.builder("b").resets(Reset.never(), Reset.never()))
                .withMessageContaining("differ");
    }

    private static void assertTiles(Schedule schedule, Instant around) {
        Span span = schedule.spanAt(schedule.spanAt(around).start().minusNanos(1));
        for (int i = 0; i < 4; i++) {
            Span next = schedule.spanAt(span.end());
            assertThat(next.start())
                    .as("%s after %s", schedule, span)
                    .isEqualTo(span.end())
                    .isBefore(next.end());
            assertThat(schedule.spanAt(next.end().minusNanos(1))).isEqualTo(next);
            assertThat(schedule.named(next.id())).contains(next);
            span = next;
        }
    }

    private void assertPeriod(Reset reset, String time, String id, String start, String end) {
        BoardPeriod period = Leaderboard.builder("b" + boards++)
                .resets(reset)
                .manualHousekeeping()
                .build(store)
                .periodAt(Instant.parse(time));
        assertThat(List.of(period.id(), period.start().toString(), period.end().toString()))
                .containsExactly(id, start, end);
    }
}
