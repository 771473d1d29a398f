package io.leaderboard.ingest.internal;

import io.leaderboard.ingest.PipelineListener;
import io.leaderboard.internal.calls.Listeners;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.value.Names;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The rules in force: those from code, and those of the last good version of a file. */
public final class LiveRules {
    private static final Logger LOG = LoggerFactory.getLogger(LiveRules.class);
    private static final int MAX_FILE_BYTES = 1 << 20;

    /** A file's text, or else why it has none. */
    private record Reading(String text, @Nullable String problem) {}

    private final RuleBook fixed;
    private final Set<String> boards;
    private final PipelineListener listener;
    private volatile RuleBook current;
    private volatile boolean closed;
    private @Nullable Reading last;
    private @Nullable Reading judged;

    public LiveRules(RuleBook fixed, Set<String> boards, PipelineListener listener) {
        this.fixed = fixed;
        this.boards = boards;
        this.listener = listener;
        current = fixed;
    }

    /** Loads the file or throws, then keeps reading it. Comparing contents also notices a swapped link. */
    public synchronized void watch(Path file, Duration interval, Backend store) {
        load(file, read(file));
        store.scheduler().repeat("rules:" + Names.randomToken(), interval, () -> checkAgain(file));
    }

    RuleBook current() {
        return current;
    }

    void close() {
        closed = true;
    }

    /** Returns whether to go on. */
    private synchronized boolean checkAgain(Path file) {
        if (closed) {
            return false;
        }
        Reading reading = read(file);
        if (reading.equals(last) && !reading.equals(judged)) {
            try {
                load(file, reading);
                LOG.info("Reloaded the rules in {}", file);
                Listeners.tell(listener::onRulesReloaded);
            } catch (IllegalArgumentException e) {
                LOG.error("Keeping the earlier rules: {}", e.getMessage());
                Listeners.tell(() -> listener.onRulesBroken(String.valueOf(e.getMessage())));
            }
        }
        last = reading;
        return true;
    }

    private void load(Path file, Reading reading) {
        judged = reading;
        if (reading.problem() != null) {
            throw new IllegalArgumentException(file + ": " + reading.problem());
        }
        try {
            current = RuleParser.parse(reading.text(), boards, fixed);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(file + ": " + e.getMessage(), e);
        }
    }

    private static Reading read(Path file) {
        try {
            return Files.size(file) > MAX_FILE_BYTES
                    ? new Reading("", "it is larger than 1 MiB")
                    : new Reading(Files.readString(file), null);
        } catch (NoSuchFileException e) {
            return new Reading("", "there is no such file");
        } catch (CharacterCodingException e) {
            return new Reading("", "it is not UTF-8; save it in that encoding");
        } catch (IOException e) {
            return new Reading("", "it cannot be read: " + e);
        }
    }
}
