package io.leaderboard.examples.cli;

import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardException;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.cli.output.Terminal;
import io.leaderboard.internal.spi.Registry;
import io.leaderboard.league.League;
import io.leaderboard.league.LeagueBuilder;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.teams.Teams;
import io.leaderboard.teams.TeamsBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A store for one run of a command. On Redis it has a key prefix of its own and is removed however the run ends. */
public final class ScratchStore {
    /** Describes the option whose value goes to {@link #use}. */
    public static final String REDIS_HELP = "Use this server, such as redis://localhost:6379. Default: in memory";

    private static final String BOARDS = "boards";
    private static final int MOST_BOARDS = 1_000;

    /** What a command does with the store. */
    public interface Work {
        void run(ScratchStore store) throws IOException;
    }

    private final LeaderboardStore store;
    private final List<Consumer<LeaderboardStore>> deletions = new ArrayList<>();
    private boolean removed;

    private ScratchStore(LeaderboardStore store) {
        this.store = store;
    }

    /**
     * Runs the work on a new store, in memory if there is no URI.
     *
     * @throws CancellationException if the process is being stopped, as by Ctrl-C
     */
    public static void use(@Nullable String redisUri, Terminal terminal, Work work) throws IOException {
        if (redisUri == null) {
            try (LeaderboardStore memory = InMemoryStore.create()) {
                work.run(new ScratchStore(memory));
            }
            return;
        }
        String prefix = "leaderboard-scratch-" + UUID.randomUUID().toString().substring(0, 13);
        ScratchStore scratch = new ScratchStore(connect(redisUri, prefix));
        Runnable cleanUp = () -> scratch.remove(redisUri, prefix, terminal);
        Thread onExit = new Thread(cleanUp, "scratch-clean-up");
        Runtime.getRuntime().addShutdownHook(onExit);
        try {
            work.run(scratch);
        } finally {
            cleanUp.run();
            cancel(onExit);
        }
    }

    /** Builds a board that will be deleted with the store. The builder must not be changed afterwards. */
    public synchronized Leaderboard build(LeaderboardBuilder definition) {
        Leaderboard board = definition.build(store);
        deletions.add(cleaner -> definition.build(cleaner).delete());
        return board;
    }

    /** As {@link #build(LeaderboardBuilder)}, for a league. */
    public synchronized League build(LeagueBuilder definition) {
        League league = definition.build(store);
        deletions.add(cleaner -> definition.build(cleaner).delete());
        return league;
    }

    /** As {@link #build(LeaderboardBuilder)}, for the teams of a board that has been built here. */
    public synchronized Teams build(LeaderboardBuilder members, Function<Leaderboard, TeamsBuilder> definition) {
        Function<LeaderboardStore, Teams> teams =
                where -> definition.apply(members.build(where)).build(where);
        Teams built = teams.apply(store);
        // They go before their board, which cannot run their handlers.
        deletions.add(0, cleaner -> teams.apply(cleaner).delete());
        return built;
    }

    private synchronized void remove(String redisUri, String prefix, Terminal terminal) {
        if (removed) {
            return;
        }
        removed = true;
        // After Ctrl-C the work is still writing. With its store closed, it cannot bring a key back.
        store.close();
        try (LeaderboardStore cleaner = connect(redisUri, prefix)) {
            deletions.forEach(deletion -> deletion.accept(cleaner));
            removeTombstones(cleaner.backend().registry());
        } catch (LeaderboardException | CompletionException failure) {
            Throwable cause =
                    failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
            terminal.note(
                    "warning: keys that start with " + prefix + " may be left on the server: " + cause.getMessage());
        }
    }

    /** A deleted board leaves a record that stops its old handles. None can reach this prefix again. */
    private static void removeTombstones(Registry registry) {
        for (Map.Entry<String, String> board :
                registry.list(BOARDS, "", "", MOST_BOARDS).join()) {
            registry.compareAndSet(BOARDS, board.getKey(), board.getValue(), null)
                    .join();
        }
    }

    private static LeaderboardStore connect(String redisUri, String prefix) {
        return RedisStore.builder().keyPrefix(prefix).connect(redisUri);
    }

    /** If the hook has started, it took the boards from under the work, whose failure is then no news. */
    private static void cancel(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            throw new CancellationException("stopped");
        }
    }
}
