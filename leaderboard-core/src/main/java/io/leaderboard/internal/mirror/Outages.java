package io.leaderboard.internal.mirror;

import io.leaderboard.StoreException;
import io.leaderboard.StoreException.Reason;
import org.jspecify.annotations.Nullable;

/** Tells a failure that passes by itself from one that readers must be shown. */
public final class Outages {
    private Outages() {}

    public static boolean isOutage(@Nullable Throwable failure) {
        return failure instanceof StoreException store
                && (store.reason() == Reason.UNAVAILABLE || store.reason() == Reason.QUEUE_FULL);
    }
}
