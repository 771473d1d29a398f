package io.leaderboard.service;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.Submission;
import io.leaderboard.cache.BoardMirror;
import io.leaderboard.cache.SnapshotCache;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MirroredTest {
    @Test
    void pagesPastAnExactTopComeFromTheMirrorWithExactRanksAndNames() throws Exception {
        try (Instance service = Instance.start("leaderboard.mirrored=true", "leaderboard.boards.gifts.exact-top=10")) {
            Api api = service.api();
            service.context()
                    .getBean("gifts", Leaderboard.class)
                    .submitAll(IntStream.range(0, 500)
                            .mapToObj(i -> Submission.of("m" + i, 10 + i))
                            .toList());
            api.add("gifts", "content_123", 1);
            service.context().getBean("giftsMirror", BoardMirror.class).awaitLoaded(Duration.ofSeconds(60));

            assertThat(api.get("list?rankKey=gifts&page=26&bizId=m100").body())
                    .contains("Ten-minute noodles", "\"rank\":501", "\"myRank\":400", "\"degradations\":[]")
                    .doesNotContain("myRankMargin");
            assertThat(api.get("member?rankKey=gifts&bizId=m100").body()).contains("\"rankMargin\":0", "m99", "m101");
            assertThat(api.events("rankKey=gifts").next().get("rankList")).hasSize(100);
            assertThat(service.context().getBean(SnapshotCache.class).stats().rebuilds())
                    .isZero();
        }
    }

    @Test
    void theOptionSetsTheProperty() {
        Serve serve = Serve.commandLine()
                .parseArgs("--mirrored")
                .commandSpec()
                .commandLine()
                .getCommand();

        assertThat(serve.properties()).containsExactly("--leaderboard.mirrored=true");
    }
}
