package io.leaderboard.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Leaderboard;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AcceptLossTest extends OnServer {
    @Test
    void everyCommandShowsALossUntilItIsAccepted() {
        List<String> paid = new ArrayList<>();
        Leaderboard board = define("race")
                .onClose("pay", settlement -> settlement.standings().forEach(entry -> paid.add(entry.member())))
                .build(store);
        board.submit("ann", 500);
        server.ok("FLUSHALL");
        board.submit("bob", 10);
        board.currentPeriod().close();

        assertThat(run("check race").out()).contains("lost data", "accept-loss").doesNotContain("no damage");
        assertThat(succeed("describe race")).contains("lost data");
        assertThat(succeed("top race")).contains("lost data");
        assertThat(run("member race bob").err()).contains("lost data");
        assertThat(run("export race").err()).contains("accept-loss");
        assertThat(run("accept-loss race").err()).contains("nothing was changed");
        assertThatThrownBy(board.housekeeping()::run).hasMessageContaining("accept-loss");

        succeed("accept-loss race --yes");
        board.housekeeping().run();

        assertThat(paid).containsExactly("bob");
        assertThat(succeed("check race")).contains("no damage");
    }
}
