package io.leaderboard.service;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class OnRedisTest {
    private static final int WRITES = 10;
    private static final Duration INTERVAL = Duration.ofMillis(250);

    @AutoClose
    private final RedisServer redis = RedisServer.start();

    private long scriptCalls() {
        return Pattern.compile("cmdstat_evalsha:calls=(\\d+)")
                .matcher(redis.cli("info", "commandstats"))
                .results()
                .mapToLong(found -> Long.parseLong(found.group(1)))
                .sum();
    }

    @Test
    void aThousandSubscribersPutNoMoreLoadOnRedisThanOne() throws Exception {
        List<Inbox> inboxes = new ArrayList<>();
        try (Instance service = Instance.on(
                redis,
                "leaderboard.redis.timeout=30s",
                "leaderboard.boards.gifts.manual-housekeeping=true",
                "leaderboard.boards.content_hot_202509.manual-housekeeping=true")) {
            Api api = service.api();
            for (int count : new int[] {1, 1_000}) {
                long before = scriptCalls();
                long start = System.nanoTime();
                while (inboxes.size() < count) {
                    String query = "rankKey=gifts&mode=" + (inboxes.size() % 4 < 2 ? "diff" : "page");
                    Inbox inbox = inboxes.size() % 2 == 0 ? api.events(query) : api.socket(query);
                    inbox.next();
                    inboxes.add(inbox);
                }
                for (int i = 0; i < WRITES; i++) {
                    String member = "m" + count + "-" + i;
                    api.add("gifts", member, 1);
                    for (Inbox inbox : inboxes) {
                        assertThat(inbox.next().toString()).contains("\"bizId\":\"" + member + "\"");
                    }
                }
                long calls = scriptCalls() - before;
                long checks = 1 + (System.nanoTime() - start) / INTERVAL.toNanos();
                System.out.println(count + " subscribers: " + calls + " calls in " + checks + " intervals");

                // Connecting included: a check in each interval, a first read, each write with its one read, and one
                // to spare.
                assertThat(calls).isBetween(2L * WRITES, checks + 2 + 2 * WRITES);
            }
        }
        assertThat(inboxes).allSatisfy(inbox -> assertThat(inbox.ended).succeedsWithin(Duration.ofSeconds(10)));
    }

    @Test
    void anOutageGivesStalePagesAndRefusesWrites() {
        try (Instance service = Instance.on(redis)) {
            Api api = service.api();
            api.add("gifts", "ann", 3);
            api.get("list?rankKey=gifts");

            redis.kill();

            assertThat(api.send(api.update("{\"bizId\":\"ann\",\"actionType\":\"LIKE\",\"rankKey\":\"gifts\"}"))
                            .body())
                    .contains("\"code\":503", "unavailable", "mayHaveApplied")
                    .doesNotContain(redis.host());
            assertThat(api.get("list?rankKey=gifts&bizId=ann").body())
                    .contains("\"score\":3", "\"STALE\"", "OWN_ENTRY_DROPPED");
            assertThat(api.get("/actuator/health").statusCode()).isEqualTo(503);
            assertThat(api.get("/actuator/health/liveness").statusCode()).isEqualTo(200);
            redis.restart();
        }
    }
}
