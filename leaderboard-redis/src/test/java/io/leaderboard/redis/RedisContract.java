package io.leaderboard.redis;

import static io.leaderboard.redis.Fixtures.newPrefix;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.LeaderboardStore;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.contract.StoreContract;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;

/** The contract on a shared server, with a key prefix for each test and a look at the keys after it. */
abstract class RedisContract extends StoreContract {
    private static StoredKeys stored;

    private final String prefix = newPrefix();

    abstract List<RedisServer> nodes();

    @Override
    protected LeaderboardStore newStore() {
        if (stored == null) {
            stored = new StoredKeys(nodes());
        }
        return RedisStore.builder()
                .keyPrefix(prefix)
                .timeout(Duration.ofSeconds(60))
                .connect(nodes().get(0).uri());
    }

    @Override
    protected void checkStoredData() {
        stored.check(prefix);
    }

    @Override
    protected void checkNothingIsLeft() {
        assertThat(stored.under(prefix)).isSubsetOf(prefix + ":{boards}");
    }

    @AfterAll
    static void disconnect() {
        if (stored != null) {
            stored.close();
            stored = null;
        }
    }
}
