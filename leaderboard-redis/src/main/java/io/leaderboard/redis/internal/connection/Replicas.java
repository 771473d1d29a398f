package io.leaderboard.redis.internal.connection;

import io.leaderboard.internal.concurrent.Futures;
import io.lettuce.core.RedisException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Decides how many replicas of one primary must have a write before it is acknowledged. */
public sealed interface Replicas permits Replicas.Fixed, CountedReplicas {
    static Replicas of(Settings settings, Primary primary, Protection protection) {
        Integer fixed = settings.replicas();
        return fixed == null
                ? new CountedReplicas(primary, protection, settings.timeout())
                : new Fixed(fixed, settings.timeout());
    }

    int needed();

    /** Completes when {@link #needed} is known to be right for the server that this connection leads to. */
    CompletableFuture<Void> count(NodeConnection connection);

    /** Returns whether the primary had no replica at the last count, and no write has renewed that count. */
    boolean isMissingAndIdle();

    /** Returns false until the first count has ended. */
    boolean isKnown();

    /** Returns the server's error if it is known to refuse {@code WAIT} although there may be replicas. */
    @Nullable
    Throwable refusal();

    /** Returns the timeout of the next {@code WAIT}. */
    long waitMillis();

    /** Takes the answer of a {@code WAIT}. If it is short, returns whether its writes should simply wait again. */
    boolean answered(int asked, long confirmed, long sentAt);

    /** Returns the nanoseconds that writes have been held for missing replicas so far. Deadlines exclude them. */
    long delayed();

    RedisException unconfirmed();

    /** Returns whether a call that only reads fails if {@code WAIT} is refused. */
    boolean isStrict();

    /** The number that the user has set. */
    record Fixed(int needed, Duration timeout) implements Replicas {
        @Override
        public CompletableFuture<Void> count(NodeConnection connection) {
            return Futures.done();
        }

        @Override
        public boolean isMissingAndIdle() {
            return false;
        }

        @Override
        public boolean isKnown() {
            return true;
        }

        @Override
        public @Nullable Throwable refusal() {
            return null;
        }

        @Override
        public long waitMillis() {
            return timeout.toMillis();
        }

        @Override
        public boolean answered(int asked, long confirmed, long sentAt) {
            return false;
        }

        @Override
        public long delayed() {
            return 0;
        }

        @Override
        public RedisException unconfirmed() {
            return new RedisException("too few replicas have confirmed (waitForReplicas is " + needed + ")");
        }

        @Override
        public boolean isStrict() {
            return true;
        }
    }
}
