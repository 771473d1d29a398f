package io.leaderboard.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.cli.output.Commands;
import io.leaderboard.cli.output.Terminal;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;

/** Starts the command line. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        // The library's warnings repeat what the commands report themselves.
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", "error");
        System.exit(run(
                new Session(
                        Terminal.ofProcess(),
                        new BufferedReader(new InputStreamReader(System.in, UTF_8)),
                        System.getenv(Session.URI_VARIABLE)),
                args));
    }

    static int run(Session session, String... args) {
        try (session) {
            // Java puts this mark for the bytes that the locale cannot read. Erasing such an id would miss the member.
            if (!"UTF-8".equals(System.getProperty("native.encoding"))
                    && String.join("", args).indexOf('\uFFFD') >= 0) {
                session.terminal.note("error: an argument has characters that this locale lacks; set LC_ALL=C.UTF-8");
                return ExitCode.USAGE;
            }
            CommandLine program = new CommandLine(session);
            Stream.of(
                            new BoardsCommand(session),
                            new DescribeCommand(session),
                            new TopCommand(session),
                            new MemberCommand(session),
                            new ExportCommand(session),
                            new BackupCommands.Write(session),
                            new BackupCommands.Restore(session),
                            new CheckCommand(session),
                            new AcceptLossCommand(session),
                            new ScoreCommands.Set(session),
                            new ScoreCommands.Remove(session),
                            new ScoreCommands.Revoke(session),
                            new ModerationCommands.Ban(session),
                            new ModerationCommands.Unban(session),
                            new ModerationCommands.Suspend(session),
                            new ModerationCommands.Reinstate(session),
                            new BoardCommands.Erase(session),
                            new BoardCommands.Reshard(session),
                            new ForgetGroupCommand(session),
                            new BoardCommands.Delete(session))
                    .forEach(program::addSubcommand);
            return Commands.execute(program, session.terminal, IllegalStateException.class, args);
        }
    }
}
