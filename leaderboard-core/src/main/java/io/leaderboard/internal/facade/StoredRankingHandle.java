package io.leaderboard.internal.facade;

import io.leaderboard.BoardPeriod;
import io.leaderboard.LeaderboardException;
import io.leaderboard.RankPage;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.engine.Decorator;
import io.leaderboard.internal.engine.PeriodRanking;
import io.leaderboard.internal.engine.read.Reads;
import io.leaderboard.internal.engine.write.Result;
import io.leaderboard.internal.model.period.Period;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The blocking reads of a view or a period, which a decorator may serve and a watch can follow. */
public abstract class StoredRankingHandle extends RankingHandle implements Watchable {
    final ShardSet shardSet;
    final Decorator decorator;
    private final Supplier<PeriodRanking> current;

    StoredRankingHandle(ShardSet shardSet, Reads stored, Supplier<PeriodRanking> current, Decorator decorator) {
        super(decorator.withDetails(decorator.reads(stored, current), shardSet), shardSet);
        this.shardSet = shardSet;
        this.current = current;
        this.decorator = decorator;
    }

    @Override
    public final PeriodRanking current() {
        return current.get();
    }

    @Override
    public final CompletionStage<RankPage> liveTop(int count) {
        return calls().handOff("top", () -> mark.on(engine().liveTop(count), engine().answersAtOnce()));
    }

    @Override
    public final @Nullable Object localVersion() {
        return engine().localVersion();
    }

    @Override
    public final boolean isDecorated() {
        return !decorator.equals(Decorator.NONE);
    }

    final BoardPeriod handleOf(Period period) {
        return new PeriodHandle(new PeriodRanking(shardSet, period), decorator.inherited());
    }

    final SubmitResult write(
            String operation, Submission submission, Function<Submission, CompletableFuture<SubmitResult>> write) {
        try {
            SubmitResult result = calls().await(operation, true, System.nanoTime(), write.apply(submission));
            calls().wrote(result);
            return result;
        } catch (LeaderboardException e) {
            calls().wrote(Result.failed(submission.member(), e));
            throw e;
        }
    }
}
