package io.leaderboard.watch;

import static io.leaderboard.watch.Recorder.members;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Freshness;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardListener;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class RedisWatchTest {
    private static final Duration INTERVAL = Duration.ofMillis(20);
    private static final int WRITES = 5;

    @AutoClose
    private final RedisServer server = RedisServer.start();

    private LeaderboardStore connect(Duration timeout) {
        return RedisStore.builder().timeout(timeout).connect(server.uri());
    }

    private long scriptCalls() {
        return Pattern.compile("cmdstat_evalsha:calls=(\\d+)")
                .matcher(server.cli("info", "commandstats"))
                .results()
                .mapToLong(found -> Long.parseLong(found.group(1)))
                .sum();
    }

    @Test
    void aThousandSubscribersCostRedisWhatOneDoes() throws Exception {
        try (LeaderboardStore here = connect(Duration.ofSeconds(30));
                LeaderboardStore elsewhere = connect(Duration.ofSeconds(30))) {
            AtomicInteger reads = new AtomicInteger();
            Leaderboard watched = Leaderboard.builder("gifts")
                    .listener(new LeaderboardListener() {
                        @Override
                        public void onCall(String board, String operation, Duration took, Throwable failure) {
                            reads.incrementAndGet();
                        }
                    })
                    .manualHousekeeping()
                    .build(here);
            Leaderboard written =
                    Leaderboard.builder("gifts").manualHousekeeping().build(elsewhere);

            for (int count : new int[] {1, 1_000}) {
                reads.set(0);
                long before = scriptCalls();
                long start = System.nanoTime();
                try (BoardWatch watch = BoardWatch.of(watched, 100, INTERVAL)) {
                    List<Recorder<TopPage>> readers = Stream.generate(() -> Recorder.of(watch.pages()))
                            .limit(count)
                            .toList();
                    for (Recorder<TopPage> reader : readers) {
                        reader.next();
                    }
                    for (int i = 0; i < WRITES; i++) {
                        String member = count + "-" + i;
                        written.submit(member, 1);
                        for (Recorder<TopPage> reader : readers) {
                            assertThat(members(reader.next())).endsWith(member);
                        }
                    }
                    long busy = scriptCalls();
                    Await.until("the still board has been checked", () -> scriptCalls() > busy + 3);
                }
                long calls = scriptCalls() - before;
                long checks = 1 + (System.nanoTime() - start) / INTERVAL.toNanos();

                assertThat(reads).as("reads for %d", count).hasValue(1 + WRITES);
                assertThat(calls).as("calls for %d", count).isLessThanOrEqualTo(checks + reads.get() + WRITES);
            }
        }
    }

    @Test
    void keepsThePageThroughAnOutageAndGoesOn() throws Exception {
        try (LeaderboardStore store = connect(Duration.ofSeconds(1))) {
            Leaderboard board = Leaderboard.builder("gifts").build(store);
            board.submit("ann", 1);
            server.ok("save");
            Recorder<TopPage> reader =
                    Recorder.of(BoardWatch.of(board, 3, INTERVAL).pages());
            reader.until(page -> page.freshness() == Freshness.LIVE);

            server.kill();
            Recorder<TopPage> newcomer =
                    Recorder.of(BoardWatch.of(board, 3, INTERVAL).pages());

            assertThat(members(reader.until(page -> page.freshness() == Freshness.STALE)))
                    .containsExactly("ann");
            assertThat(newcomer.next().freshness()).isEqualTo(Freshness.UNAVAILABLE);

            server.restart();
            for (Recorder<TopPage> each : List.of(reader, newcomer)) {
                assertThat(members(each.until(page -> page.freshness() == Freshness.LIVE)))
                        .containsExactly("ann");
            }
        }
    }

    @Test
    @Tag("slow")
    void aServerThatHangsIsStaleLongBeforeTheStoresTimeout() throws Exception {
        try (LeaderboardStore store = connect(Duration.ofMinutes(5))) {
            Recorder<TopPage> reader = Recorder.of(
                    BoardWatch.of(Leaderboard.builder("gifts").build(store), 3).pages());
            reader.next();
            server.freeze();
            try {
                assertThat(reader.next().freshness()).isEqualTo(Freshness.STALE);
            } finally {
                server.thaw();
            }
            assertThat(reader.next().freshness()).isEqualTo(Freshness.LIVE);
        }
    }
}
