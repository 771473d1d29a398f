package io.leaderboard.examples.cli;

import io.leaderboard.cli.output.Terminal;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** A command that plays generated events on a {@link ScratchStore}. */
public abstract class Scenario implements Callable<Integer> {
    @Option(names = "--redis", paramLabel = "URI", description = ScratchStore.REDIS_HELP)
    protected @Nullable String redis;

    protected final Terminal terminal;

    protected Scenario(Terminal terminal) {
        this.terminal = terminal;
    }

    protected abstract void play(ScratchStore store) throws IOException;

    @Override
    public final Integer call() throws IOException {
        ScratchStore.use(redis, terminal, this::play);
        terminal.out().flush();
        return ExitCode.OK;
    }
}
