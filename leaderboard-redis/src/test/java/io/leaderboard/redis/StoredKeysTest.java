package io.leaderboard.redis;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.testkit.RedisServer;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The scan that follows each test of the contract can fail. */
class StoredKeysTest {
    @Test
    void aKeyFieldOrRecordThatNoKindDeclaresIsNamed() {
        RedisServer server = RedisServer.shared();
        String prefix = Fixtures.newPrefix();
        String shard = prefix + ":{au2}:steps:0:";
        String ledger = prefix + ":{board:steps:1}";
        try (LeaderboardStore store = RedisStore.builder().keyPrefix(prefix).connect(server.uri());
                StoredKeys stored = new StoredKeys(List.of(server))) {
            Leaderboard steps = Leaderboard.builder("steps").build(store);
            steps.submit("ann", 1);
            steps.suspend("ann");
            stored.check(prefix);

            server.cli("MSET", shard + "streaks", "1", shard + "all:names", "1", ledger + ":notes", "1");
            server.cli("HSET", shard + "state", "streak:ann", "1");
            server.cli("ZADD", ledger, "0", "in:@/muted:ann -");

            assertThatThrownBy(() -> stored.check(prefix))
                    .isInstanceOf(AssertionError.class)
                    .hasMessageContainingAll(
                            "key " + shard + "streaks",
                            "key " + shard + "all:names",
                            "key " + ledger + ":notes",
                            "field streak:ann of " + shard + "state",
                            "record in:@/muted:ann of " + ledger);
        }
    }
}
