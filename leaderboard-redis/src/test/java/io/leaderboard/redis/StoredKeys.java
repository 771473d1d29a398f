package io.leaderboard.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.internal.value.MemberHash;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.UndeclaredState;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.ScoredValue;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.codec.StringCodec;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Looks at the keys behind the store's back, and checks that those which belong together agree. */
final class StoredKeys implements AutoCloseable {
    private static final int TIME_BYTES = 8;
    private static final int STEP_BYTES = 5;

    private final RedisClient client = RedisClient.create();
    private final List<RedisCommands<String, String>> nodes;

    StoredKeys(List<RedisServer> servers) {
        // One character a byte, since keys hold binary digits.
        nodes = servers.stream()
                .map(server -> client.connect(new StringCodec(ISO_8859_1), RedisURI.create(server.uri()))
                        .sync())
                .toList();
    }

    List<String> under(String prefix) {
        return nodes.stream().flatMap(node -> node.keys(prefix + ":*").stream()).toList();
    }

    void check(String prefix) {
        for (RedisCommands<String, String> node : nodes) {
            Set<String> unexplained = new HashSet<>(node.keys(prefix + ":*"));
            assertThat(new UndeclaredState(prefix, node::hkeys, key -> node.zrange(key, 0, -1)).among(unexplained))
                    .as("what StoredKind does not declare")
                    .isEmpty();
            unexplained.removeIf(key -> key.equals(prefix + ":{boards}") || key.startsWith(prefix + ":{board:"));
            for (String state :
                    unexplained.stream().filter(key -> key.endsWith(":state")).toList()) {
                checkShard(node, state.substring(0, state.length() - "state".length()), unexplained);
            }
            assertThat(unexplained).as("keys that no shard lists").isEmpty();
            if (node.info("keyspace")
                    .lines()
                    .anyMatch(line -> line.startsWith("db0") && !line.contains("expires=0,"))) {
                assertThat(node.keys(prefix + ":*")).as("keys with a TTL").noneMatch(key -> node.pttl(key) > 0);
            }
        }
    }

    private static void checkShard(RedisCommands<String, String> node, String stem, Set<String> unexplained) {
        unexplained.removeAll(List.of(stem + "state", stem + "events", stem + "tables"));
        Map<String, String> state = node.hgetall(stem + "state");
        if (unexplained.removeAll(List.of(stem + "submissions", stem + "logged"))) {
            checkLogs(node, stem, Long.parseLong(state.get("logged")));
        }
        assertThat(node.smembers(stem + "tables"))
                .as("the list of tables")
                .containsExactlyInAnyOrderElementsOf(state.keySet().stream()
                        .filter(field -> field.startsWith("t:"))
                        .map(field -> field.substring(2))
                        .toList());
        assertThat(state.keySet())
                .as("edges without a table")
                .noneMatch(field -> field.startsWith("o:") && !state.containsKey("t:" + field.substring(2)));
        state.forEach((field, size) -> {
            if (field.startsWith("t:attempts")) {
                unexplained.remove(stem + field.substring(2) + ":counts");
                assertThat(node.hlen(stem + field.substring(2) + ":counts")).isEqualTo(Long.parseLong(size));
            } else if (field.startsWith("t:")) {
                String table = stem + field.substring(2);
                List<ScoredValue<String>> ranks = node.zrangeWithScores(table + ":ranks", 0, -1);
                unexplained.remove(table + ":ranks");
                String order = state.get("o:" + field.substring(2));
                Map<String, Object> levels;
                if (order != null) {
                    unexplained.removeAll(List.of(table + ":index", table + ":sample"));
                    levels = checkExactTop(node, table, order);
                } else {
                    levels = unexplained.remove(table + ":index")
                            ? exactLevels(ranks, node.hgetall(table + ":index"))
                            : packedLevels(ranks);
                }
                assertThat(levels.size()).as("size of %s", table).isEqualTo(Integer.parseInt(size));
                if (unexplained.remove(table + ":metadata")) {
                    assertThat(Set.copyOf(node.hkeys(table + ":metadata")))
                            .as("members with metadata in %s", table)
                            .hasSize(Integer.parseInt(state.get("d:" + field.substring(2))))
                            .isSubsetOf(levels.keySet());
                }
                if (unexplained.remove(table + ":due") && unexplained.remove(table + ":steps")) {
                    checkWindow(node, table, levels.keySet());
                }
                boolean mayBeClosed = state.keySet().stream().anyMatch(name -> name.startsWith("f:"));
                assertThat(levels.keySet().stream().filter(member -> !mayBeClosed && state.containsKey("b:" + member)))
                        .as("banned members in %s", table)
                        .isEmpty();
                if (unexplained.remove(table + ":scores")) {
                    assertThat(node.zcard(table + ":scores"))
                            .as("distinct scores of %s", table)
                            .isEqualTo(Set.copyOf(levels.values()).size());
                }
            }
        });
    }

    /** Each listed member has a head, and exactly the entries and bytes that this names. */
    private static void checkLogs(RedisCommands<String, String> node, String stem, long members) {
        Map<String, String> fields = new HashMap<>(node.hgetall(stem + "submissions"));
        List<String> listed = node.zrange(stem + "logged", 0, -1);
        assertThat(listed).hasSize((int) members);
        for (String member : listed) {
            String head = fields.remove(member + '\u00ff');
            long bytes = 0;
            for (long number = numberIn(head, 0, 6); number < numberIn(head, 6, 12); number++) {
                String digits =
                        new String(ByteBuffer.allocate(8).putLong(number).array(), 2, 6, ISO_8859_1);
                bytes += fields.remove(member + '\u00ff' + digits).length();
            }
            assertThat(bytes).as("bytes in the log of %s", member).isPositive().isEqualTo(numberIn(head, 18, 22));
        }
        assertThat(fields).as("entries without a log").isEmpty();
    }

    private static long numberIn(String bytes, int from, int to) {
        return new BigInteger(1, bytes.substring(from, to).getBytes(ISO_8859_1)).longValue();
    }

    /** Returns each member's position, after checking the sorted sets against the index and the edges. */
    private static Map<String, Object> checkExactTop(RedisCommands<String, String> node, String table, String order) {
        ByteBuffer record = ByteBuffer.wrap(order.getBytes(ISO_8859_1));
        Set<String> ranks = Set.copyOf(node.zrange(table + ":ranks", 0, -1));
        Set<String> sample = Set.copyOf(node.zrange(table + ":sample", 0, -1));
        assertThat(List.of(record.getInt(), record.getInt())).containsExactly(ranks.size(), sample.size());
        String readEdge = edge(record);
        String writeEdge = edge(record);
        assertThat(record.hasRemaining() || readEdge.equals(writeEdge))
                .as("the edges differ only in a refill")
                .isTrue();

        Map<String, Object> positions = new HashMap<>();
        Set<String> sampled = new HashSet<>();
        Set<String> allowed = new HashSet<>();
        node.hgetall(table + ":index").forEach((member, stored) -> {
            String position = stored.substring(0, stored.length() - stored.length() % Long.BYTES) + member;
            positions.put(member, position);
            if (MemberHash.isSampled(member.getBytes(ISO_8859_1))) {
                sampled.add(position);
            }
            if (writeEdge.isEmpty() || position.compareTo(writeEdge) < 0) {
                allowed.add(position);
            }
            if (readEdge.isEmpty() || position.compareTo(readEdge) < 0) {
                assertThat(ranks.contains(position))
                        .as("%s is in order in %s", member, table)
                        .isTrue();
            }
        });
        assertThat(allowed.containsAll(ranks))
                .as("the sorted set matches its index")
                .isTrue();
        assertThat(sample).as("the sample of %s", table).isEqualTo(sampled);
        return positions;
    }

    private static String edge(ByteBuffer record) {
        byte[] edge = new byte[record.getShort()];
        record.get(edge);
        return new String(edge, ISO_8859_1);
    }

    private static void checkWindow(RedisCommands<String, String> node, String table, Set<String> members) {
        assertThat(Set.copyOf(node.zrange(table + ":due", 0, -1)))
                .as("members due in %s", table)
                .isEqualTo(members);
        Map<String, String> steps = node.hgetall(table + ":steps");
        Set<String> listed = new HashSet<>();
        for (String member : members) {
            String list = steps.get("m" + member);
            listed.add("m" + member);
            for (int at = 0; at < list.length(); at += STEP_BYTES + 1) {
                listed.add("s" + list.substring(at, at + STEP_BYTES) + member);
            }
        }
        assertThat(steps.keySet()).as("steps of %s", table).isEqualTo(listed);
    }

    /** Returns each member's score digits, after checking that the index and the sorted set say the same. */
    private static Map<String, Object> exactLevels(List<ScoredValue<String>> ranks, Map<String, String> index) {
        Map<String, Object> levels = new HashMap<>();
        Set<ScoredValue<String>> indexed = new HashSet<>();
        index.forEach((member, stored) -> {
            String digits = stored.substring(0, stored.length() - stored.length() % Long.BYTES);
            indexed.add(ScoredValue.just(0, digits + member));
            levels.put(member, digits.substring(0, digits.length() - TIME_BYTES));
        });
        assertThat(Set.copyOf(ranks).equals(indexed))
                .as("the sorted set matches its index")
                .isTrue();
        return levels;
    }

    private static Map<String, Object> packedLevels(List<ScoredValue<String>> ranks) {
        assertThat(ranks.stream().filter(entry -> entry.getScore() == 0))
                .as("EXACT members without an index")
                .isEmpty();
        return ranks.stream()
                .collect(Collectors.toMap(ScoredValue::getValue, entry -> Math.floor(entry.getScore() / 1e13)));
    }

    @Override
    public void close() {
        client.shutdown();
    }
}
