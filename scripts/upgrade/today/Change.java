package upgrade.today;

import io.leaderboard.BoardChange;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.redis.RedisStore;
import java.util.List;

/** Changes the boards of {@code LeftBehind} with today's jars, and checks that they are whole. */
public final class Change {
    private Change() {}

    /** Takes the server's URI, and "change" or "check". */
    public static void main(String[] args) {
        try (LeaderboardStore store = RedisStore.connect(args[0])) {
            Leaderboard split = Leaderboard.builder("split").build(store);
            Leaderboard inPlace = Leaderboard.builder("in-place").build(store);
            if (args[1].equals("change")) {
                BoardChange.of(split).shards(4).run();
                BoardChange.of(inPlace).keepMetadata().run();
            }
            for (Leaderboard board : List.of(split, inPlace)) {
                Leaderboard room = board.partition("room");
                String found = board.top(5).entries() + " " + board.partitions().toList() + " "
                        + room.top(5).entries() + " " + room.currentPeriod().isClosed();
                if (!found.equals("[#1 ann 5] [room] [#1 bob 7] true")) {
                    throw new AssertionError(board + " has " + found);
                }
            }
        }
    }
}
