package io.leaderboard.bench.ratios;

import static io.leaderboard.bench.report.Goal.atLeast;
import static io.leaderboard.bench.report.Goal.under;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.leaderboard.Ranking;
import io.leaderboard.bench.clients.JedisPeer;
import io.leaderboard.bench.clients.JsonSnapshot;
import io.leaderboard.bench.clients.Snapshots;
import io.leaderboard.bench.clients.Standing;
import java.time.Duration;
import java.util.List;

/** The rows of one cached page. Both caches hand back the page that they hold, and neither's is read through. */
record CachedRows(String id, String title, int number, int size) {
    private static final Duration TTL = Duration.ofSeconds(5);

    List<Row> rows() {
        Work work = Work.page(id, members -> number, size);
        Contender library = new Contender(id, "cached", Group.HITS, Rows.EXACT_10, this::library);
        Contender caffeine = new Contender(id, "Caffeine", Group.HITS, Dataset.PLAIN, this::caffeine);
        List<Contender> uncached = work.peers(work.custom("JSON", Dataset.PLAIN, this::json));
        return List.of(
                Row.speed("cached-" + id + "/uncached", title + " against uncached", library, uncached, atLeast(1_000)),
                Row.speed(
                        "cached-" + id + "/caffeine",
                        title + " against Caffeine",
                        library,
                        List.of(caffeine),
                        atLeast(0.7)),
                Row.allocation("cached-" + id + "/allocation", title + ", allocated", library, under(64)));
    }

    private Contender.Call library(Session session) {
        Ranking cached = Snapshots.wrap(Rows.EXACT_10.open(session), session.store(), TTL);
        return number == 1 ? random -> cached.top(size) : random -> cached.page(number, size);
    }

    private Contender.Call caffeine(Session session) {
        LoadingCache<String, List<Standing>> cache =
                Caffeine.newBuilder().expireAfterWrite(TTL).build(key -> read(session));
        return random -> cache.get(id);
    }

    private Contender.Call json(Session session) {
        JsonSnapshot snapshot = new JsonSnapshot(session.jedis(), "json:" + id, read(session));
        return random -> snapshot.read();
    }

    private List<Standing> read(Session session) {
        return new JedisPeer(session.jedis(), Dataset.PLAIN.name()).page(number, size);
    }
}
