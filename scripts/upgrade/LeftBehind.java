package upgrade;

import static upgrade.Checks.expect;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardException;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.redis.RedisStore;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An instance of 1.0 whose boards are changed while it runs. Run by scripts/check-release. */
public final class LeftBehind {
    private LeftBehind() {}

    /** Takes the server's URI, and then the command that starts today's {@code Change}. */
    public static void main(String[] args) throws IOException, InterruptedException {
        try (LeaderboardStore store = RedisStore.connect(args[0])) {
            List<Leaderboard> boards = Stream.of("split", "in-place")
                    .map(name -> Leaderboard.builder(name).manualHousekeeping().build(store))
                    .toList();
            for (Leaderboard board : boards) {
                board.submit("ann", 5);
                board.partition("room").submit("bob", 7);
                board.partition("room").currentPeriod().close();
            }
            runToday(args, "change");
            boards.forEach(board -> everyCallFails(board, store));
            runToday(args, "check");
        }
    }

    private static void everyCallFails(Leaderboard board, LeaderboardStore store) {
        Map<String, Runnable> calls = Map.of(
                "submit", () -> board.submit("ann", 1),
                "top", () -> board.top(5),
                "remove", () -> board.remove("ann"),
                "close", () -> board.currentPeriod().close(),
                "a read of a partition", () -> board.partition("room").top(5),
                "a write to a new partition", () -> board.partition("new").submit("cy", 1),
                "deleting a partition", () -> board.partition("room").delete(),
                "housekeeping", () -> board.housekeeping().run(),
                "build", () -> Leaderboard.builder(board.name()).build(store));
        calls.forEach((name, call) -> expect(name + " on " + board.name() + " fails", fails(call), true));
        // Version 1.0 takes the board for one that is deleted already, so this returns. It must leave the board whole.
        board.delete();
    }

    private static boolean fails(Runnable call) {
        try {
            call.run();
            return false;
        } catch (LeaderboardException e) {
            return !e.mayHaveApplied();
        }
    }

    private static void runToday(String[] args, String step) throws IOException, InterruptedException {
        List<String> command = Stream.concat(Stream.of(args).skip(1), Stream.of(args[0], step))
                .toList();
        expect("the exit code of " + step, new ProcessBuilder(command).inheritIO().start().waitFor(), 0);
    }
}
