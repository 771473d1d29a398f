package io.leaderboard.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.testkit.RedisServer;
import org.junit.jupiter.api.Test;

class HotListTest {
    @Test
    void eachKindOfFraudIsCaughtAndYesterdayHasLeft() {
        Run run = Run.of("hotlist", "--redis", RedisServer.shared().uri());

        assertThat(run.exitCode()).as(run.err()).isZero();
        assertThat(run.out())
                .contains(
                        "FILTERED=1, UNKNOWN_TYPE=1, RATE_LIMITED=900",
                        "Banning bought-favourites: 3000.0",
                        "click-farm 200.0 points",
                        "new-accounts 200.0 points")
                .doesNotContain("yesterdays-hit");
        assertThat(run.out().substring(run.out().indexOf("After the review"))).doesNotContain("bought-favourites");
    }
}
