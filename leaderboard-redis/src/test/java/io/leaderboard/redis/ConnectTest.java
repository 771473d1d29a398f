package io.leaderboard.redis;

import static io.leaderboard.redis.Fixtures.assertFails;
import static io.leaderboard.redis.Fixtures.events;
import static io.leaderboard.redis.Fixtures.keys;
import static io.leaderboard.redis.Fixtures.newPrefix;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.StoreException;
import io.leaderboard.StoreException.Reason;
import io.leaderboard.Submission;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.FaultProxy;
import io.leaderboard.testkit.RedisCluster;
import io.leaderboard.testkit.RedisServer;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.cluster.RedisClusterClient;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Every way to reach a server, and what a wrong one says. */
@Timeout(120)
class ConnectTest {
    private static void assertWorks(LeaderboardStore opened) {
        try (LeaderboardStore store = opened) {
            Leaderboard board = Leaderboard.builder("steps").shards(7).build(store);
            board.submitAll(events(50));
            board.submit(Submission.of("m48", 2).id("e1"));
            board.ban("m0");

            assertThat(board.entry("m48").orElseThrow().rank()).isOne();
            assertThat(board.page(2, 30).entries()).hasSize(19);
            board.delete();
        }
    }

    private static RedisStoreBuilder store() {
        return RedisStore.builder().keyPrefix(newPrefix());
    }

    @Test
    void withAPasswordThatNeedsEscaping() {
        try (RedisServer server = RedisServer.start("--requirepass", "p@ss/word")) {
            assertWorks(RedisStore.connect(server.uri().replace("//", "//:p%40ss%2Fword@")));
            assertFails(Reason.REFUSED, () -> assertWorks(RedisStore.connect(server.uri())));
        }
    }

    @Test
    void asAUserConfinedToThePrefixAndWithoutDangerousCommands() {
        try (RedisServer server = RedisServer.start("--requirepass", "admin")) {
            server.ok("ACL", "SETUSER", "app", "on", ">secret", "~game:*", "+@all", "-@dangerous", "-scan");
            String uri = server.uri().replace("//", "//app:secret@");

            assertWorks(RedisStore.builder().keyPrefix("game").connect(uri));
            StoreException failure = assertFails(
                    Reason.REFUSED,
                    () -> assertWorks(RedisStore.builder().keyPrefix("other").connect(uri)));
            assertThat(failure).hasMessageContaining("permission");
        }
    }

    @Test
    void toAnotherDatabase() {
        RedisServer server = RedisServer.shared();
        String prefix = newPrefix();
        assertWorks(RedisStore.builder().keyPrefix(prefix).connect(server.uri() + "/3"));

        assertThat(keys(server, prefix + ":*")).isEmpty();
        assertThat(server.cli("-n", "3", "KEYS", prefix + ":*")).isNotEmpty();
    }

    @Test
    void prefixesKeepStoresApartAndCoverEveryKey() {
        try (RedisServer server = RedisServer.start();
                LeaderboardStore one = RedisStore.builder().keyPrefix("one").connect(server.uri());
                LeaderboardStore two = RedisStore.builder().keyPrefix("two").connect(server.uri())) {
            Leaderboard.builder("steps")
                    .build(one)
                    .submit(Submission.of("ann", 1).id("e1"));

            assertThat(keys(server, "*")).isNotEmpty().allMatch(key -> key.startsWith("one:"));
            assertThat(Leaderboard.builder("steps").shards(2).build(two).size()).isZero();
        }
    }

    @Test
    void overTlsOnlyWithATrustedCertificate(@TempDir Path directory) throws Exception {
        Path certificate = directory.resolve("server.pem");
        try (RedisServer server = RedisServer.startTls(certificate)) {
            String uri = "rediss://" + server.host() + ":" + server.tlsPort();
            assertThatThrownBy(() -> RedisStore.connect(uri))
                    .isInstanceOf(StoreException.class)
                    .hasMessageContaining("certif");

            System.setProperty(
                    "javax.net.ssl.trustStore", trustStore(certificate).toString());
            System.setProperty("javax.net.ssl.trustStorePassword", "changeit");
            try {
                assertWorks(RedisStore.connect(uri));
            } finally {
                System.clearProperty("javax.net.ssl.trustStore");
                System.clearProperty("javax.net.ssl.trustStorePassword");
            }
        }
    }

    private static Path trustStore(Path certificate) throws Exception {
        Path file = certificate.resolveSibling("trust.p12");
        KeyStore trusted = KeyStore.getInstance("PKCS12");
        trusted.load(null, null);
        try (InputStream in = Files.newInputStream(certificate);
                OutputStream out = Files.newOutputStream(file)) {
            trusted.setCertificateEntry(
                    "server", CertificateFactory.getInstance("X.509").generateCertificate(in));
            trusted.store(out, "changeit".toCharArray());
        }
        return file;
    }

    @Test
    void toAClusterByItsSeedsOrByAnyOneNode() {
        RedisCluster cluster = RedisCluster.shared();
        assertWorks(store().connectCluster(cluster.uris()));
        assertWorks(store().connect(cluster.nodes().get(2).uri()));
    }

    @Test
    void aBorrowedClientOutlivesTheStore() {
        RedisURI uri = RedisURI.create(RedisServer.shared().uri());
        try (RedisClient client = RedisClient.create()) {
            ClientOptions options = client.getOptions();
            assertWorks(store().connect(client, uri));

            assertThat(client.getOptions()).isSameAs(options);
            assertThat(client.connect(uri).sync().ping()).isEqualTo("PONG");
        }
    }

    @Test
    void aBorrowedClusterClientOutlivesTheStore() {
        try (RedisClusterClient client =
                RedisClusterClient.create(RedisCluster.shared().uri())) {
            assertWorks(store().connect(client));

            assertThat(client.connect().sync().ping()).isEqualTo("PONG");
        }
    }

    @Test
    void closingLeavesNoThreadOrConnection() {
        try (RedisServer server = RedisServer.start()) {
            Set<Thread> before = Thread.getAllStackTraces().keySet();
            assertWorks(RedisStore.connect(server.uri()));

            Await.until(
                    "only redis-cli is connected",
                    () -> server.cli("CLIENT", "LIST").lines().count() == 1);
            Await.until(
                    "the store's threads have ended",
                    () -> Thread.getAllStackTraces().keySet().stream()
                            .noneMatch(thread ->
                                    !before.contains(thread) && thread.getName().startsWith("lettuce")));
        }
    }

    @Test
    void anInterruptedThreadLeavesNothingOpenWhenItConnectsOrCloses() {
        try (RedisServer server = RedisServer.start()) {
            Leftovers leftovers = new Leftovers();
            LeaderboardStore store = RedisStore.connect(server.uri());
            Thread.currentThread().interrupt();
            store.close();
            assertFails(Reason.INTERRUPTED, () -> RedisStore.connect(server.uri()));

            assertThat(Thread.interrupted()).isTrue();
            leftovers.awaitNone(List.of(server));
        }
    }

    @Test
    void aHandshakeThatEndsWithoutACauseIsTriedAgain() {
        try (RedisServer server = RedisServer.start();
                FaultProxy proxy = FaultProxy.to(server)) {
            proxy.cutBeforeNext("HELLO");

            assertWorks(RedisStore.connect(proxy.uri()));
            assertThat(proxy.cuts()).isOne();
        }
    }

    @Test
    void aServerThatIsDownIsNamed() {
        try (RedisServer server = RedisServer.start()) {
            server.kill();

            assertThat(assertFails(Reason.UNAVAILABLE, () -> RedisStore.connect(server.uri())))
                    .hasMessageContaining(Integer.toString(server.port()));
        }
    }

    @Test
    void aServerThatNeverAnswersDoesNotHoldTheCallerForLong() {
        try (RedisServer server = RedisServer.start()) {
            server.freeze();

            assertFails(
                    Reason.UNAVAILABLE,
                    () -> store().timeout(Duration.ofMillis(300)).connect(server.uri()));
        }
    }
}
