package io.leaderboard.cache.internal.read;

import io.leaderboard.cache.DetailsSource;
import io.leaderboard.cache.internal.Counters;
import io.leaderboard.cache.internal.Settings;
import io.leaderboard.cache.internal.Timeline;
import io.leaderboard.cache.internal.outage.Breaker;
import io.leaderboard.cache.internal.outage.Breakers;
import io.leaderboard.cache.internal.snapshot.Changes;
import io.leaderboard.cache.internal.snapshot.LocalSnapshots;
import io.leaderboard.cache.internal.snapshot.Origin;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The parts of one cache. */
public record Parts(
        Settings settings,
        Timeline time,
        Counters counters,
        Changes changes,
        Breakers breakers,
        LocalSnapshots local,
        Absences absences,
        Closings closings,
        Fallbacks fallbacks,
        Map<DetailsSource, MemberDetails> details,
        AtomicBoolean overloaded) {
    public static Parts of(Settings settings) {
        Timeline time = new Timeline(settings.ticker());
        Counters counters = new Counters();
        Changes changes = new Changes(time);
        LocalSnapshots local = new LocalSnapshots(settings, time, counters, changes);
        return new Parts(
                settings,
                time,
                counters,
                changes,
                new Breakers("the store", settings.outage(), settings.deadline(), time),
                local,
                new Absences(settings.absentTtl(), time, counters, changes, local),
                new Closings(settings.lifetime().ttl(), time, changes),
                new Fallbacks(settings, time, counters),
                new ConcurrentHashMap<>(),
                new AtomicBoolean());
    }

    /** Returns null if the board has no source of details. Boards with the same source share its details. */
    public @Nullable MemberDetails detailsOf(String board) {
        DetailsSource source = settings.details().of(board);
        return source == null
                ? null
                : details.computeIfAbsent(source, own -> new MemberDetails(own, settings, time, counters));
    }

    public Breaker breaker(Origin origin) {
        return breakers.of(origin.ranking());
    }
}
