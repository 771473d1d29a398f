package io.leaderboard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.RedisSentinel;
import io.leaderboard.testkit.RedisServer;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Passwords, permissions and replicas. */
class ConnectingTest {
    private static void fill(RedisServer server) {
        try (LeaderboardStore store = RedisStore.connect(server.uri())) {
            Leaderboard.builder("steps").shards(2).build(store).submit("ann", 7);
        }
    }

    @Test
    void aUserWithOnlyReadIsToldTheRulesThatMakeEveryReadingCommandWork() {
        try (RedisServer server = RedisServer.start();
                RedisServer replica = server.startReplica()) {
            fill(server);
            server.ok("ACL", "SETUSER", "reader", "on", ">s3cret", "~*", "+@read");
            String uri = server.uri().replace("//", "//reader:s3cret@");

            String error = Run.of(uri, "", "boards").err().strip();
            assertThat(error).contains("ACL SETUSER <user> ");
            server.ok(error.substring(error.indexOf("ACL SETUSER"))
                    .replace("<user>", "reader")
                    .split(" ", -1));

            for (String command : List.of(
                    "boards", "describe steps", "top steps", "member steps ann", "export steps", "check steps")) {
                Run run = Run.of(uri, "", command.split(" ", -1));
                assertThat(run.exitCode()).as("%s: %s", command, run.err()).isZero();
            }
            assertThat(Run.of(uri, "", "remove", "steps", "ann", "--yes").exitCode())
                    .isOne();
            assertThat(replica.cli("KEYS", "*:ranks")).isNotBlank();
        }
    }

    @Test
    void changesWaitForReplicasUnlessTheOptionSaysOtherwise() {
        try (RedisServer server = RedisServer.start();
                RedisServer replica = server.startReplica()) {
            fill(server);
            server.ok("ACL", "SETUSER", "default", "-wait");

            assertThat(Run.of(server.uri(), "", "ban", "steps", "ann", "-y").err())
                    .contains("refuses WAIT");
            assertThat(replica.cli("KEYS", "*:ranks")).isNotBlank();
            assertThat(Run.of(server.uri(), "", "ban", "steps", "ann", "-y", "--wait-for-replicas", "0")
                            .exitCode())
                    .isZero();
        }
    }

    @Test
    void sentinelsGetAPasswordThatIsNeverPrinted() {
        try (RedisSentinel servers = RedisSentinel.start()) {
            fill(servers.primary());
            servers.sentinel().ok("ACL", "SETUSER", "default", ">s3cret");
            String uri = servers.uri() + "&sentinelPassword=s3cret";

            assertThat(Run.of(uri, "", "top", "steps").out()).contains("ann");
            assertThat(Run.of(uri, "", "top", uri).err()).contains("no board").doesNotContain("s3cret");
        }
    }
}
