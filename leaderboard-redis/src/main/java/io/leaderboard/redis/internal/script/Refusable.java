package io.leaderboard.redis.internal.script;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A write that its script can turn away without applying it. An {@link Invocation} then removes the cause, and sends it again. */
public interface Refusable {
    Script script();

    /** Returns the arguments as they are now. Those that identify the write must always be the same. */
    Args args();

    /** Returns the work after which the script may take the write, or null if it has taken it. Throws if nothing can help. */
    @Nullable
    Supplier<CompletableFuture<Void>> remedyFor(List<Object> reply);
}
