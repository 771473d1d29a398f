package io.leaderboard.ingest.internal;

import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.Drop;
import io.leaderboard.ingest.RateLimit;
import io.leaderboard.internal.ingest.RateCounter;
import io.leaderboard.internal.value.Names;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Enforces one rate limit. */
public final class Limiter {
    private final RateLimit limit;
    private final Boards boards;
    private final RateCounter counter;

    public Limiter(RateLimit limit, Boards boards) {
        this.limit = limit;
        this.boards = boards;
        counter = new RateCounter(
                boards.backend(),
                boards.names() + " " + limit,
                limit.actions(),
                limit.window(),
                limit.reset().orElse(null));
    }

    /** Stops the actions that are over the limit. */
    void check(List<ActionProgress> inProgress) {
        Instant now = boards.now();
        List<RateCounter.Request> requests = new ArrayList<>();
        for (ActionProgress passage : inProgress) {
            Action action = passage.action();
            if (passage.goesOn() && (limit.types().isEmpty() || limit.types().contains(action.type()))) {
                holderOf(action)
                        .ifPresent(holder -> requests.add(new RateCounter.Request(
                                holder,
                                Names.escape(action.member()) + " " + passage.identity(),
                                action.time().orElse(now),
                                () -> passage.stop(Drop.Reason.RATE_LIMITED, "over the limit of " + limit))));
            }
        }
        counter.count(requests);
    }

    private Optional<String> holderOf(Action action) {
        return limit.attribute().isPresent()
                ? limit.attribute().flatMap(action::attribute)
                : Optional.of(action.actor());
    }
}
