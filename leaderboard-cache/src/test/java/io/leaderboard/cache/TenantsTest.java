package io.leaderboard.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.internal.value.Names;
import io.leaderboard.testkit.RedisServer;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Boards of one name in different stores, whose caches keep their snapshots in one store. */
class TenantsTest extends Fixture {
    @Test
    void eachStoreHasItsOwnSnapshots() {
        List<LeaderboardStore> tenants = List.of(store, InMemoryStore.create(clock), InMemoryStore.create(clock));

        for (LeaderboardStore tenant : tenants) {
            String member = "of tenant " + tenants.indexOf(tenant);
            Leaderboard board = define("steps").build(tenant);
            board.submit(member, 1);
            SnapshotCache first = shared().build();
            SnapshotCache second = shared().build();

            assertThat(members(first.wrap(board).top(5))).containsExactly(member);
            assertThat(members(second.wrap(board).top(5))).containsExactly(member);
            assertThat(second.stats().sharedHits()).isEqualTo(1);
        }
    }

    @Test
    void keyPrefixesAreStoresOfTheirOwnAndAnErasureReachesOnlyItsOwnSnapshot() {
        RedisServer server = RedisServer.shared();
        String prefix = "t" + Names.randomToken();
        try (LeaderboardStore snapshots = redis().keyPrefix(prefix).connect(server.uri());
                LeaderboardStore one = redis().connect(server.uri());
                LeaderboardStore other = redis().connect(server.uri())) {
            Leaderboard first =
                    local().sharedIn(snapshots).build().wrap(define("steps").build(one));
            Leaderboard second =
                    local().sharedIn(snapshots).build().wrap(define("steps").build(other));
            first.submit("ann", 1);
            define("steps").build(other).submit("bob", 1);

            assertThat(members(first.top(5))).containsExactly("ann");
            assertThat(members(second.top(5))).containsExactly("bob");

            first.erase(List.of("ann"));
            String left = server.cli("KEYS", prefix + ":*:snapshot");
            assertThat(server.cli("HGET", left, "json")).contains("bob");
        }
    }
}
