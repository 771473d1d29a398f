package io.leaderboard.cli;

import io.leaderboard.BoardBackup;
import io.leaderboard.Leaderboard;
import io.leaderboard.Progress;
import io.leaderboard.cli.output.Text;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.maintenance.copy.Backup;
import io.leaderboard.league.internal.LeagueDeletion;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that write a board or a league to a file, and bring it back. */
final class BackupCommands {
    private BackupCommands() {}

    @Command(
            name = "backup",
            sortOptions = false,
            description = "Write a board or a league to a file, while it is in use.")
    static final class Write implements Callable<Integer> {
        private final Session session;

        @Parameters(index = "0", paramLabel = "BOARD", description = "The board's name.")
        String board = "";

        @Parameters(index = "1", paramLabel = "FILE", description = "It appears only once it is whole.")
        Path file = Path.of("");

        Write(Session session) {
            this.session = session;
        }

        @Override
        public Integer call() throws IOException {
            Leaderboard opened = session.openToChange(board);
            Path folder = file.toAbsolutePath().getParent();
            if (folder == null || !Files.isDirectory(folder) || (Files.exists(file) && !Files.isRegularFile(file))) {
                throw new IllegalArgumentException(
                        Text.quote(file.toString()) + " must be a file in a folder that exists");
            }
            if (Files.exists(file)) {
                session.confirm("replace the file " + Text.quote(file.toString()));
            }
            // A backup that fails must not take the place of a good one.
            Path unfinished = Files.createTempFile(folder, ".backup", ".unfinished");
            unfinished.toFile().deleteOnExit();
            try {
                Progress end;
                try (FileOutputStream out = new FileOutputStream(unfinished.toFile())) {
                    end = BoardBackup.write(opened, out, session.progress::show);
                    out.getFD().sync();
                }
                Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE);
                return session.report(
                        "backed up " + Text.count(end.done(), "row") + " in " + Text.count(Files.size(file), "byte"),
                        Map.of("rows", end.done(), "bytes", Files.size(file)));
            } finally {
                Files.deleteIfExists(unfinished);
            }
        }
    }

    @Command(
            name = "restore",
            sortOptions = false,
            description = "Bring a backup into a board that is missing, empty or has lost everything.")
    static final class Restore implements Callable<Integer> {
        private final Session session;

        @Parameters(
                index = "0",
                paramLabel = "BOARD",
                description = "The board's name. It is created if it is missing.")
        String board = "";

        @Parameters(index = "1", paramLabel = "FILE", description = "What the command backup has written.")
        Path file = Path.of("");

        @Option(names = "--replace", description = "Delete what the board has now, and pay nobody from it.")
        boolean replace;

        Restore(Session session) {
            this.session = session;
        }

        @Override
        public Integer call() throws IOException {
            session.leagues().refuseIfTiers(board);
            if (!Files.isReadable(file) || Files.isDirectory(file)) {
                throw new IllegalArgumentException(
                        "there is no file " + Text.quote(file.toString()) + " that this user may read");
            }
            try (InputStream in = Files.newInputStream(file);
                    Backup backup = Backup.read(in)) {
                boolean exists = session.store().boards().contains(board);
                session.confirm("restore the backup of board "
                        + Text.quote(backup.header().board()) + " from "
                        + backup.header().began()
                        + (exists ? " into board " : " into a new board ") + Text.quote(board)
                        + (exists && replace ? ", after deleting all that it has now. That cannot be undone" : ""));
                if (exists && replace) {
                    Leaderboard old = session.open(board);
                    backup.replace(
                            BoardHandle.behind(old).board(),
                            () -> session.leagues()
                                    .seatsOf(old)
                                    .ifPresentOrElse(
                                            seats -> new LeagueDeletion(
                                                            seats,
                                                            session.leagues().findTiers(seats))
                                                    .run(),
                                            old::delete));
                }
                backup.createIfMissing(board, session.store().backend());
                Progress end = backup.restoreInto(
                        BoardHandle.behind(session.open(board)).board(), session.progress.of(ProgressNotes.COPYING));
                return session.report(
                        end.total() > 0 && end.skipped() == end.total()
                                ? "no score has changed; the board has this backup already"
                                : "restored " + Text.count(end.done(), "row") + ". Send the events since "
                                        + backup.header().began()
                                        + " again if you can. Nobody is paid until you run accept-loss",
                        Map.of(
                                "rows",
                                end.done(),
                                "skipped",
                                end.skipped(),
                                "backupBegan",
                                backup.header().began().toString()));
            }
        }
    }
}
