package io.leaderboard.cli;

import io.leaderboard.Leaderboard;
import io.leaderboard.cli.output.Nearest;
import io.leaderboard.cli.output.Text;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.ingest.ConsumerGroup;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "forget-group",
        sortOptions = false,
        description = "Stop waiting for a Kafka consumer group that is retired.")
final class ForgetGroupCommand implements Callable<Integer> {
    private final Session session;

    @Parameters(index = "0", paramLabel = "BOARD", description = "The board's name.")
    String board = "";

    @Parameters(index = "1", paramLabel = "GROUP", description = "The group's name, as describe shows it.")
    String group = "";

    ForgetGroupCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() throws IOException {
        Leaderboard opened = session.openToChange(board);
        Nearest.require(
                "consumer group",
                group,
                ConsumerGroup.feeding(BoardHandle.behind(opened).board()).stream());
        session.confirm("forget the consumer group " + Text.quote(group) + " of board " + Text.quote(board)
                + ". Periods then close without the records that it has not read");
        opened.housekeeping().forgetConsumerGroup(group);
        return session.report("forgotten", Map.of("changed", true));
    }
}
