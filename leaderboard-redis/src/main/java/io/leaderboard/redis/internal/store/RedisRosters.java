package io.leaderboard.redis.internal.store;

import io.leaderboard.internal.spi.shared.Rosters;
import io.leaderboard.internal.spi.shared.Rosters.Edit;
import io.leaderboard.internal.spi.shared.Rosters.Reply;
import io.leaderboard.internal.spi.shared.Rosters.Seen;
import io.leaderboard.internal.spi.shared.Rosters.Status;
import io.leaderboard.internal.value.StoredText;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.Script;
import io.leaderboard.redis.internal.script.Scripts;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Each roster is one sorted set. */
record RedisRosters(Scripts scripts, Keys keys) implements Rosters {
    @Override
    public CompletableFuture<Reply> read(String roster, Seen seen, List<String> prefixes, String from, int limit) {
        Args args = on(roster, "read", seen).add(from).add(limit);
        prefixes.stream()
                .filter(prefix -> from.startsWith(prefix) || prefix.compareTo(from) > 0)
                .forEach(args::add);
        return scripts.run(Script.ROSTER, args).thenApply(RedisRosters::reply);
    }

    @Override
    public CompletableFuture<Reply> change(String roster, Seen seen, List<Edit> edits, boolean grows) {
        Args args = on(roster, grows ? "grow" : "change", seen);
        edits.forEach(edit -> args.add(edit.kind().name()).add(edit.key()).add(edit.value()));
        return scripts.change(Script.ROSTER, args).thenApply(RedisRosters::reply);
    }

    @Override
    public CompletableFuture<Void> drop(String roster) {
        return scripts.perform(
                Script.ROSTER, new Args().key(keys.roster(roster)).add("drop"));
    }

    private Args on(String roster, String mode, Seen seen) {
        return new Args()
                .key(keys.roster(roster))
                .add(mode)
                .add(WRITERS + seen.writer())
                .add(seen.version())
                .add(seen.written())
                .add(WRITER_LIFETIME);
    }

    private static Reply reply(List<Object> reply) {
        List<Map.Entry<String, String>> records = Replies.optionalText(reply, 2)
                .orElse("")
                .lines()
                .map(line -> StoredText.parse("record of a roster", line, RedisRosters::record))
                .toList();
        return new Reply(Status.valueOf(Replies.text(reply, 0)), Replies.number(reply, 1), records);
    }

    private static Map.Entry<String, String> record(String line) {
        int space = line.indexOf(' ');
        return Map.entry(line.substring(0, space), line.substring(space + 1));
    }
}
