package io.leaderboard.cli;

import io.leaderboard.Progress;
import io.leaderboard.cli.output.Terminal;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Tells of long work on standard error, at most once a second. */
final class ProgressNotes {
    // The names that `describe` gives these jobs.
    static final String CHANGING = "changing the settings";
    static final String COPYING = "copying or restoring a backup";
    static final String DELETING = "deleting";
    static final String ERASING = "erasing";

    private static final long INTERVAL_NANOS = Duration.ofSeconds(1).toNanos();

    private final Terminal terminal;
    private long next = System.nanoTime() + INTERVAL_NANOS;

    ProgressNotes(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Shows the progress of work, such as "erasing". */
    Consumer<Progress> of(String doing) {
        return progress -> show(doing + ": " + progress);
    }

    void show(Object done) {
        if (System.nanoTime() - next >= 0) {
            terminal.note(done.toString());
            next = System.nanoTime() + INTERVAL_NANOS;
        }
    }

    /** Runs work that cannot tell how far it has come, and shows how long it has taken. */
    <T> T showingTime(String doing, Supplier<T> work) {
        long start = System.nanoTime();
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        Future<?> notes = timer.scheduleWithFixedDelay(
                () -> terminal.note(doing + " for "
                        + Duration.ofNanos(System.nanoTime() - start).toSeconds() + " s"),
                INTERVAL_NANOS,
                INTERVAL_NANOS,
                TimeUnit.NANOSECONDS);
        try {
            return work.get();
        } finally {
            notes.cancel(false);
            timer.shutdown();
        }
    }
}
