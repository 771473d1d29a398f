package io.leaderboard.examples.replay;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.cli.output.Terminal;
import io.leaderboard.examples.replay.input.ColumnNames;
import io.leaderboard.examples.replay.input.EventFile;
import io.leaderboard.examples.replay.input.ReadOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayerTest {
    @Test
    void reportsProgressEveryTwoSeconds(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("events.csv"), "member,value\n" + "ann,1\n".repeat(8_000));
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        AtomicLong seconds = new AtomicLong();
        InstantSource secondPerBatch = () -> Instant.ofEpochSecond(seconds.incrementAndGet());

        try (LeaderboardStore store = InMemoryStore.create();
                EventFile events =
                        EventFile.open(file, new ReadOptions(ColumnNames.USUAL, 0, null, false), err::write)) {
            Leaderboard board = Leaderboard.builder("replay").build(store);
            new Replayer(board, false, new Terminal(out, new PrintWriter(err)), secondPerBatch).replay(events);
        }

        assertThat(err.toString())
                .matches("replayed 4,000 events, \\d\\d% of the file\\Rreplayed 8,000 events, 100% of the file\\R");
        assertThat(out.toString()).isEmpty();
    }
}
