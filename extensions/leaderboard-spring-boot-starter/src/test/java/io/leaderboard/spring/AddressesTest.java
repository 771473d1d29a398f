package io.leaderboard.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lettuce.core.RedisCredentials;
import io.lettuce.core.RedisURI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.data.redis.connection.RedisConfiguration;
import org.springframework.data.redis.connection.RedisStaticMasterReplicaConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/** Which server the store would use. Nothing here connects: no factory is started, and no store is opened. */
class AddressesTest {
    private static RedisURI addressOf(LettuceConnectionFactory factory, Map<String, Object> properties) {
        StandardEnvironment environment = new StandardEnvironment();
        environment.getPropertySources().addFirst(new MapPropertySource("test", properties));
        return RedisAddresses.of(factory, environment).get(0);
    }

    @Test
    void aStaticListOfReplicasIsRefused() {
        RedisStaticMasterReplicaConfiguration nodes = new RedisStaticMasterReplicaConfiguration("one.invalid", 7000);
        nodes.addNode("two.invalid", 7001);

        assertThatThrownBy(() -> addressOf(new LettuceConnectionFactory(nodes), Map.of()))
                .hasMessageContainingAll("RedisStaticMasterReplicaConfiguration", "LeaderboardStore bean");
    }

    @Test
    void aConfigurationOfAnUnknownKindIsRefused() {
        record Homemade() implements RedisConfiguration {}

        assertThatThrownBy(() -> addressOf(new LettuceConnectionFactory(new Homemade()), Map.of()))
                .hasMessageContaining("Homemade");
    }

    @Test
    void aFactoryThatWasMadeFromAUrlKeepsItsCredentials() {
        RedisConfiguration parsed =
                LettuceConnectionFactory.createRedisConfiguration("redis://app:s3cret@one.invalid:7000/2");

        RedisURI uri = addressOf(new LettuceConnectionFactory(parsed), Map.of());

        RedisCredentials credentials =
                uri.getCredentialsProvider().resolveCredentials().block();
        assertThat(uri.getHost() + ":" + uri.getPort() + "/" + uri.getDatabase())
                .isEqualTo("one.invalid:7000/2");
        assertThat(credentials.getUsername()).isEqualTo("app");
        assertThat(credentials.getPassword()).isEqualTo("s3cret".toCharArray());
    }

    @ParameterizedTest
    @CsvSource({
        "spring.redis.host, one.invalid",
        "spring.redis.cluster.nodes, one.invalid:7000",
        "spring.data.redis.uri, redis://:s3cret@one.invalid",
        "spring.data.redis.hostname, one.invalid",
        "spring.data.redis.cluster.node, one.invalid:7000",
        "spring.data.redis.masterreplica.nodes, one.invalid:7000",
        "spring.data.redis.host, one.invalid",
        "spring.data.redis.url, redis://:s3cret@one.invalid:7000"
    })
    void anAddressThatTheFactoryIgnoresIsRefused(String property, String value) {
        assertThatThrownBy(() -> addressOf(new LettuceConnectionFactory(), Map.of(property, value)))
                .hasMessageStartingWith(property + ": ")
                .hasMessageNotContaining("s3cret");
    }

    @Test
    void theDefaultAddressStandsIfNoOtherIsGiven() {
        Map<String, Object> tuned = Map.of("spring.data.redis.timeout", "1s", "spring.data.redis.ssl.enabled", "false");
        Map<String, Object> named = Map.of("spring.data.redis.host", "localhost", "spring.redis.host", "one.invalid");

        assertThat(addressOf(new LettuceConnectionFactory(), tuned).getHost()).isEqualTo("localhost");
        assertThat(addressOf(new LettuceConnectionFactory(), named).getHost()).isEqualTo("localhost");
    }
}
