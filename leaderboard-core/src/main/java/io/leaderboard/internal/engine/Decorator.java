package io.leaderboard.internal.engine;

import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.read.ReadEngine;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Sits between the handles and the engine, as the cache and the mirror do. It learns of each write before the caller does. */
public interface Decorator {
    Decorator NONE = new Decorator() {};

    enum Change {
        /** A period is closed, so the next read must show its final standings. */
        CLOSING,
        /** A member is removed, or loses a submission. */
        REMOVAL,
        /** A member is banned: in one partition, or on the board and so in all of them. */
        BAN,
        /** Members leave or come back in every partition, as in a suspension or a restore. */
        SUSPENSION,
        /** All members are replaced. */
        REPLACEMENT,
        /** The board or the partition is deleted. */
        DELETION
    }

    /** Returns what a handle reads from in place of {@code stored}. */
    default ReadEngine reads(ReadEngine stored, Supplier<PeriodRanking> current) {
        return stored;
    }

    /** Adds details to the result of {@link #reads}. It is a step of its own, so that a mirror's answers get them too. */
    default ReadEngine withDetails(ReadEngine reads, ShardSet shardSet) {
        return reads;
    }

    /** Returns the decorator for the views, periods and partitions that are obtained from this handle. */
    default Decorator inherited() {
        return this;
    }

    /** Returns this decorator together with another, which is made from the one that it is put in front of. */
    default Decorator joinedBy(UnaryOperator<Decorator> other) {
        return other.apply(this);
    }

    default void afterSubmission(ShardSet shardSet, String member) {}

    /** Returns whether a write's answer must wait for {@link #whenShown}. */
    default boolean delaysAnswers() {
        return false;
    }

    /** Completes when reads show what has been written for these members. It never fails. */
    default CompletableFuture<?> whenShown(ShardSet shardSet, Collection<String> members) {
        return Futures.done();
    }

    /** Completes when reads show the final standings, after {@link #foundCurrentClosed}. It never fails. */
    default CompletableFuture<?> whenFinalShown(ShardSet shardSet) {
        return Futures.done();
    }

    /** Completes when reads show a {@link Change} or an erasure that has succeeded. It never fails. */
    default CompletableFuture<?> whenAllShown() {
        return Futures.done();
    }

    default void afterChange(ShardSet shardSet, Change change, boolean succeeded) {}

    /** Must remove every copy of the board's rankings that it has in this process. */
    default void afterErasure(ShardSet shardSet) {}

    /** The caller is about to hear that a period is closed, whoever closed it. May block. */
    default void foundClosed(PeriodRanking ranking) {}

    /** A write of the present time was rejected, so the current period of some view is closed. */
    default void foundCurrentClosed(ShardSet shardSet) {}

    /** The caller is about to hear that a member is banned or suspended. The root stands for all partitions too. */
    default void foundExcluded(ShardSet shardSet, String member) {}

    /** Returns what a handle's {@code toString} begins with. */
    default String prefix() {
        return "";
    }
}
