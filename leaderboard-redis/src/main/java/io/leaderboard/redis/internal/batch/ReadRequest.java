package io.leaderboard.redis.internal.batch;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.internal.spi.Shard;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One caller's questions about one table. They are one item, because one state of the table must answer them all. */
final class ReadRequest<Q, A> extends Request<Optional<Answer<List<A>>>> {
    final Table table;
    final List<Q> questions;

    /** What the questions cost the server, counted in look-ups. */
    final int work;

    /** Whether many readers ask the same, so that equal requests are worth finding. */
    final boolean isCommon;

    private Optional<Answer<List<A>>> answer = Optional.empty();
    private @Nullable LeaderboardException failure;

    ReadRequest(Shard shard, Table table, List<Q> questions, int work, boolean isCommon) {
        super(shard, 1);
        this.table = table;
        this.questions = questions;
        this.work = work;
        this.isCommon = isCommon;
    }

    /** Takes its own part of a call's answers, in which null stands for a member that is not ranked. */
    void answer(Optional<Answer<List<@Nullable A>>> all, int from) {
        if (!isAnswered() && all.isPresent()) {
            List<A> own = new ArrayList<>(questions.size());
            for (int i = from; i < from + questions.size(); i++) {
                A found = all.get().value().get(i);
                if (found != null) {
                    own.add(found);
                }
            }
            answer =
                    Optional.of(new Answer<>(own, all.get().edition(), all.get().behind()));
        }
        answered = items;
    }

    @Override
    void failTaken(LeaderboardException cause) {
        failure = isAnswered() ? failure : cause;
        answered = items;
    }

    @Override
    void deliver() {
        Futures.complete(this, answer, failure);
    }
}
