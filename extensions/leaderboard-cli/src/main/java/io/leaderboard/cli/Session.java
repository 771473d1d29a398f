package io.leaderboard.cli;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.leaderboard.Leaderboard;
import io.leaderboard.StoreException;
import io.leaderboard.cli.output.Nearest;
import io.leaderboard.cli.output.Terminal;
import io.leaderboard.cli.output.Text;
import io.leaderboard.internal.maintenance.BoardReport;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.redis.RedisStoreBuilder;
import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** What all commands share: the options before the command, the connection and the terminal. */
@Command(
        name = "leaderboard",
        sortOptions = false,
        description = "Looks at the boards in a Redis, and repairs or changes them.",
        footer = {
            "",
            "Put -- before an id that starts with a dash. Ids that are not ASCII need a UTF-8 locale, such",
            "as LC_ALL=C.UTF-8.",
            "",
            "A league named weekly is the board league:weekly. Corrections leave its periods alone as soon",
            "as they have ended, and set works only for a member that has joined the period."
        })
final class Session implements AutoCloseable {
    static final String URI_VARIABLE = "LEADERBOARD_REDIS";

    private static final Pattern FORBIDDEN = Pattern.compile("NOPERM|can't run|ACL failure|no permissions");
    private static final String READER_RULES =
            "+@read +@connection +eval +evalsha +time +info +asking +cluster|info +cluster|myid +cluster|nodes";
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .build();

    @Option(
            names = "--redis",
            paramLabel = "URI",
            scope = ScopeType.INHERIT,
            description = "Such as redis://localhost:6379. Default: the variable " + URI_VARIABLE)
    @Nullable
    String uri;

    @Option(
            names = "--prefix",
            paramLabel = "TEXT",
            scope = ScopeType.INHERIT,
            description = "The store's key prefix. Default: lb")
    String prefix = "lb";

    @Option(
            names = "--wait-for-replicas",
            paramLabel = "N",
            scope = ScopeType.INHERIT,
            description = "How many replicas must confirm a change, or 0. Default: those that the primary has")
    @Nullable
    Integer replicas;

    @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print JSON for scripts, not tables.")
    boolean json;

    @Option(
            names = {"-y", "--yes"},
            scope = ScopeType.INHERIT,
            description = "Make changes without asking.")
    boolean yes;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    final Terminal terminal;
    final ProgressNotes progress;
    private final BufferedReader answers;
    private final @Nullable String uriOfEnvironment;
    private @Nullable RedisStore store;

    Session(Terminal terminal, BufferedReader answers, @Nullable String uriOfEnvironment) {
        this.terminal = terminal;
        progress = new ProgressNotes(terminal);
        this.answers = answers;
        this.uriOfEnvironment = uriOfEnvironment;
    }

    RedisStore store() {
        if (store == null) {
            String address = uri == null ? uriOfEnvironment : uri;
            if (address == null) {
                throw new IllegalArgumentException(
                        "name the server with --redis URI, or in the variable " + URI_VARIABLE);
            }
            store = connect(address);
        }
        return store;
    }

    private RedisStore connect(String address) {
        RedisStoreBuilder builder = RedisStore.builder().keyPrefix(prefix).timeout(Duration.ofSeconds(10));
        if (replicas != null) {
            builder.waitForReplicas(replicas);
        }
        try {
            return builder.connect(address);
        } catch (StoreException e) {
            if (!FORBIDDEN.matcher(String.valueOf(e.getMessage())).find()) {
                throw e;
            }
            // Redis does not count EVAL as a reading command, although a user without write commands cannot write with
            // it.
            throw new IllegalStateException(
                    "the Redis user lacks a permission (" + e.getMessage() + "). To read, it needs the keys ~" + prefix
                            + ":* and these commands: ACL SETUSER <user> " + READER_RULES,
                    e);
        }
    }

    Leaderboard open(String board) {
        List<String> boards = store().boards();
        if (!boards.contains(board) && boardsBeingDeleted().contains(board)) {
            throw new IllegalStateException(unfinishedDeletion(board));
        }
        if (boards.isEmpty()) {
            throw new IllegalArgumentException("there is no board under the key prefix '" + prefix + "'");
        }
        return Leaderboard.open(store(), Nearest.require("board", board, boards.stream()));
    }

    List<String> boardsBeingDeleted() {
        return BoardReport.unfinishedDeletions(store());
    }

    static String unfinishedDeletion(String board) {
        return "board " + Text.quote(board) + " is partly deleted; run delete again to finish that";
    }

    Leagues leagues() {
        return new Leagues(store());
    }

    Leaderboard openToChange(String board) {
        leagues().refuseIfTiers(board);
        return open(board);
    }

    /** Says what will happen, and fails unless the user agrees. */
    void confirm(String action) throws IOException {
        // Not a note, in which an id that looks like a password would be hidden.
        terminal.err().println(Text.printable("This will " + action + "."));
        terminal.err().flush();
        if (!yes) {
            terminal.err().print("Go on? [y/N] ");
            terminal.err().flush();
            String answer = answers.readLine();
            if (answer == null || !answer.strip().matches("(?i)y(es)?")) {
                throw new IllegalStateException(
                        "nothing was changed" + (answer == null ? "; a script must pass --yes" : ""));
            }
        }
    }

    void print(String line) throws IOException {
        terminal.print(Text.printable(line));
    }

    void printJson(Object value) throws IOException {
        terminal.print(JSON.writeValueAsString(value));
    }

    /** Prints a change's result in words, or as JSON. */
    int report(String words, Map<String, ?> data) throws IOException {
        if (json) {
            printJson(new TreeMap<>(data));
        } else {
            print(words);
        }
        return finish(ExitCode.OK);
    }

    int finish(int exitCode) throws IOException {
        terminal.out().flush();
        return exitCode;
    }

    @Override
    public void close() {
        if (store != null) {
            store.close();
        }
    }
}
