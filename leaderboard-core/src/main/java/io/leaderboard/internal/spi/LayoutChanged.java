package io.leaderboard.internal.spi;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.concurrent.Futures;
import org.jspecify.annotations.Nullable;

/**
 * Says that a shard has another revision of the board's settings than its caller. The operation has changed nothing there. The
 * library catches this, learns the new settings and tries again.
 */
public final class LayoutChanged extends LeaderboardException {
    private static final long serialVersionUID = 1;

    public LayoutChanged() {
        super("the board's settings changed during the call; try again");
    }

    public static boolean is(@Nullable Throwable failure) {
        return failure != null && Futures.unwrap(failure) instanceof LayoutChanged;
    }
}
