package io.leaderboard.redis.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.internal.spi.shared.Seats;
import io.leaderboard.internal.value.StoredText;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.Script;
import io.leaderboard.redis.internal.script.Scripts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Each plan is one hash. */
record RedisSeats(Scripts scripts, Keys keys) implements Seats {
    @Override
    public CompletableFuture<Optional<Seat>> find(String plan, String member) {
        return scripts.read(Script.SEATS, on(plan, "find").add(member))
                .thenApply(reply -> reply.isEmpty() ? Optional.empty() : Optional.of(seat(reply)));
    }

    @Override
    public CompletableFuture<Seat> take(String plan, String member, int tier, int cohortSize) {
        Args args = on(plan, "take").add(member).add(tier).add(cohortSize);
        return scripts.runConfirmed(Script.SEATS, args).thenApply(RedisSeats::seat);
    }

    @Override
    public CompletableFuture<Optional<List<String>>> members(String plan, Seat seat) {
        Args args = on(plan, "members").add(seat.tier() + " " + seat.cohort());
        return scripts.read(Script.SEATS, args).thenApply(reply -> {
            if (reply.isEmpty()) {
                return Optional.empty();
            }
            byte[] ids = Replies.bytes(reply, 0);
            List<String> members = new ArrayList<>();
            for (int from = 0, end = 0; end < ids.length; end++) {
                if (ids[end] == (byte) 0xff) {
                    members.add(new String(ids, from, end - from, UTF_8));
                    from = end + 1;
                }
            }
            return Optional.of(members);
        });
    }

    @Override
    public CompletableFuture<Long> taken(String plan, int tier) {
        return scripts.read(Script.SEATS, on(plan, "taken").add(tier))
                .thenApply(reply -> reply.isEmpty() ? 0 : StoredText.number("count of seats", Replies.text(reply, 0)));
    }

    @Override
    public CompletableFuture<Void> put(String plan, Seat seat, List<String> members, long taken) {
        Args args = on(plan, "put")
                .add(seat.tier() + " " + seat.cohort())
                .add(seat.tier())
                .add(taken);
        return scripts.perform(Script.SEATS, args.addAll(members));
    }

    @Override
    public CompletableFuture<Void> remove(String plan, String member) {
        return scripts.perform(Script.SEATS, on(plan, "remove").add(member));
    }

    @Override
    public CompletableFuture<Void> drop(String plan) {
        return scripts.perform(Script.SEATS, on(plan, "drop"));
    }

    private Args on(String plan, String mode) {
        return new Args().key(keys.seats(plan)).add(mode);
    }

    private static Seat seat(List<Object> reply) {
        return StoredText.parse("seat", Replies.text(reply, 0), text -> {
            String[] parts = text.split(" ", 2);
            return new Seat(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]));
        });
    }
}
