package io.leaderboard.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.Ranking;
import io.leaderboard.ingest.Action;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.Programs;
import io.leaderboard.testkit.RedisServer;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.common.KafkaException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A real broker, a real Redis and two consumer processes, against a model. */
@Tag("slow")
class CrashTest {
    private static final int EVENTS = 200_000;
    private static final int PARTITIONS = 6;
    private static final int ROOMS = 5;

    private record Standing(String member, long score, Instant time) {}

    private final Random random = new Random(6);
    private final Instant start = Instant.parse("2025-01-01T00:00:00Z");
    private final Map<String, Map<String, Standing>> model = new HashMap<>();
    private final Set<String> unreadable = new HashSet<>();
    private final List<Process> processes = new ArrayList<>();

    @AfterEach
    void endProcesses() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }

    @Test
    void theBoardsEqualTheModelAfterAKillAndARestartFromAnOlderState() throws IOException {
        try (Rig rig = new Rig(PARTITIONS);
                RedisServer redis = RedisServer.start();
                RedisStore store = RedisStore.connect(redis.uri())) {
            for (int i = 0; i < 2; i++) {
                processes.add(Programs.java(
                                ConsumerProcess.class,
                                "-Xmx256m -XX:TieredStopAtLevel=1",
                                rig.servers,
                                rig.topic,
                                redis.uri())
                        .redirectError(ProcessBuilder.Redirect.INHERIT)
                        .start());
            }
            Await.until("both consumers have partitions", () -> hasTwoMembers(rig));
            // Held, so that the backlog is whole before the first event counts.
            redis.freeze();
            publish(rig);
            redis.thaw();
            Leaderboard hot = ConsumerProcess.hot(store);
            long records = rig.uncommitted("", PARTITIONS);

            Await.until("a fifth is in", () -> rig.uncommitted("", PARTITIONS) < records * 4 / 5);
            redis.ok("SAVE");
            long saved = total(hot);
            Await.until("two fifths are in", () -> rig.uncommitted("", PARTITIONS) < records * 3 / 5);
            processes.get(0).destroyForcibly().onExit().join();
            Await.until("half is in", () -> rig.uncommitted("", PARTITIONS) < records / 2);
            assertThat(total(hot)).as("acknowledged since the save").isGreaterThan(saved);
            assertThat(rig.uncommitted("", PARTITIONS)).as("still to come").isPositive();
            redis.restart();

            Await.until("most is in", () -> rig.uncommitted("", PARTITIONS) < records / 4);
            Await.until("all is in", () -> rig.uncommitted("", PARTITIONS) == 0);
            assertThat(processes.get(1).isAlive()).isTrue();
            assertThat(standings(hot)).isEqualTo(expected("hot"));
            for (int room = 0; room < ROOMS; room++) {
                assertThat(standings(ConsumerProcess.rooms(store).partition("room-" + room)))
                        .isEqualTo(expected("room-" + room));
            }
            assertThat(rig.deadLetters().stream()
                            .map(letter -> new String(letter.value(), UTF_8))
                            .collect(Collectors.toSet()))
                    .isEqualTo(unreadable);
        }
    }

    private static boolean hasTwoMembers(Rig rig) {
        try {
            return rig.busyMembers("").size() == 2;
        } catch (KafkaException noGroupYet) {
            return false;
        }
    }

    /** Half the events have no id, so that nothing but the marks can keep them from counting twice. */
    private void publish(Rig rig) {
        List<Action> actions = new ArrayList<>();
        List<Action> withIds = new ArrayList<>();
        for (int i = 0; i < EVENTS; i++) {
            String type =
                    List.of("LIKE", "LIKE", "LIKE", "LIKE", "GIFT", "REFUND").get(random.nextInt(6));
            Action action = Action.of(type, member())
                    .actor(member())
                    .amount(1 + random.nextInt(9))
                    .at(start.plusMillis(random.nextInt(1_000_000)))
                    .attribute("room", "room-" + random.nextInt(ROOMS));
            if (random.nextBoolean()) {
                action = action.id("event-" + i);
                withIds.add(action);
            }
            count(action);
            actions.add(action);
            if (!withIds.isEmpty() && random.nextInt(20) == 0) {
                actions.add(withIds.get(random.nextInt(withIds.size())));
            }
            if (i % 1_000 == 0) {
                rig.publish(actions);
                actions.clear();
                unreadable.add("{broken " + i);
                rig.send("{broken " + i);
            }
        }
        rig.publish(actions);
    }

    private String member() {
        return "member-" + (int) Math.pow(5_000, random.nextDouble());
    }

    private void count(Action action) {
        long amount = action.amount().longValueExact();
        Instant time = action.time().orElseThrow();
        add(
                "hot",
                action.member(),
                amount * Map.of("LIKE", 2, "GIFT", 1, "REFUND", -1).get(action.type()),
                time);
        if (action.type().equals("GIFT")) {
            add(action.attribute("room").orElseThrow(), action.member(), amount, time);
            add(action.attribute("room").orElseThrow(), action.actor(), amount, time);
        }
    }

    private void add(String board, String member, long points, Instant time) {
        model.computeIfAbsent(board, ignored -> new HashMap<>())
                .merge(
                        member,
                        new Standing(member, points, time),
                        (a, b) -> new Standing(
                                member, a.score() + b.score(), Collections.max(List.of(a.time(), b.time()))));
    }

    private List<Standing> expected(String board) {
        return model.get(board).values().stream()
                .sorted(Comparator.comparingLong(Standing::score)
                        .reversed()
                        .thenComparing(Standing::time)
                        .thenComparing(Standing::member))
                .toList();
    }

    private static List<Standing> standings(Ranking board) {
        return board.stream()
                .map(entry -> new Standing(entry.member(), entry.score().longValue(), entry.achievedAt()))
                .toList();
    }

    private static long total(Ranking board) {
        return board.top(10_000).entries().stream()
                .mapToLong(entry -> entry.score().longValue())
                .sum();
    }
}
