package io.leaderboard.service;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class NamesTest {
    @Test
    void namesAreTheLibrarysDetailsAlsoOnALiveBoard() throws Exception {
        try (Instance service =
                Instance.start("leaderboard.boards.live.cached=false", "leaderboard.boards.bare.details=none")) {
            Api api = service.api();
            api.add("live", "content_123", 1);
            api.add("bare", "content_123", 1);

            assertThat(api.get("list?rankKey=live").body()).contains("Ten-minute noodles");
            assertThat(api.events("rankKey=live").next().toString()).contains("Ten-minute noodles");
            assertThat(api.get("member?rankKey=bare&bizId=content_123").body()).contains("\"name\":\"content_123\"");
        }
    }
}
