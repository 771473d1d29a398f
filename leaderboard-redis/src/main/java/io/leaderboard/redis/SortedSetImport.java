package io.leaderboard.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardException;
import io.leaderboard.Progress;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.SortOrder;
import io.leaderboard.Submission;
import io.leaderboard.internal.calls.Tally;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.PackedCodec;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.value.Nanos;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.Script;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Brings the members of an existing sorted set into a board. Immutable.
 *
 * <pre>{@code
 * SortedSetImport.from(store, "steps:2025", SortedSetImport.Decoder.plain())
 *         .onProgress(System.out::println)
 *         .into(steps);
 * }</pre>
 *
 * <p>The set is only read, in bounded steps. An import never adds to a score, so it is safe to run twice, and one that
 * was cut short resumes by being run again. If the board has a member already, {@code BEST} keeps the better score and
 * {@code LATEST} the board's. With {@code SUM}, such a member is a {@linkplain #onConflict conflict}.
 */
public final class SortedSetImport {
    private final RedisStore source;
    private final String key;
    private final Decoder decoder;
    private final boolean overwrite;
    private final Consumer<Progress> progress;
    private final @Nullable Consumer<Submission> conflicts;

    private SortedSetImport(
            RedisStore source,
            String key,
            Decoder decoder,
            boolean overwrite,
            Consumer<Progress> progress,
            @Nullable Consumer<Submission> conflicts) {
        this.conflicts = conflicts;
        this.source = source;
        this.key = key;
        this.decoder = decoder;
        this.overwrite = overwrite;
        this.progress = progress;
    }

    /** Says what a member and its sorted-set score mean. */
    @FunctionalInterface
    public interface Decoder {
        /** Returns the member's score, with its tie time if the set has one; otherwise the board's clock gives it. */
        Submission decode(String member, double score);

        /** The sorted-set score is the score, as Java prints it. It is not rounded to the board's decimals. */
        static Decoder plain() {
            return (member, score) -> Submission.of(
                    member, score == Math.rint(score) ? new BigDecimal(score) : BigDecimal.valueOf(score));
        }

        /** The sorted-set score is {@code score × 10^13 + (10^13 − epochMillis)}, with a whole score. */
        static Decoder composite() {
            PackedCodec codec = (PackedCodec) ScoreCodec.of(ScoreEncoding.PACKED, List.of(SortOrder.HIGHEST_FIRST));
            return (member, score) -> {
                Position position = codec.at(score, member.getBytes(UTF_8));
                if (!codec.isPosition(position.bytes())) {
                    throw new IllegalArgumentException(
                            "not a composite with a score within ±10^12 and an id of 1 to 256 bytes");
                }
                return Submission.of(member, codec.score(position)).at(Nanos.toInstant(codec.nanos(position)));
            };
        }
    }

    /**
     * Names the set.
     *
     * @param source the store on the set's server; the board may be in any store
     * @param key the set's whole key, to which the store's prefix is not added
     */
    public static SortedSetImport from(RedisStore source, String key, Decoder decoder) {
        return new SortedSetImport(
                requireNonNull(source, "source"),
                requireNonNull(key, "key"),
                requireNonNull(decoder, "decoder"),
                false,
                ignored -> {},
                null);
    }

    /** Returns an import that replaces the scores of members that the board has, and so discards what they scored there. */
    public SortedSetImport overwrite() {
        return new SortedSetImport(source, key, decoder, true, progress, conflicts);
    }

    /** Returns an import that reports after about every thousand members, on the calling thread. */
    public SortedSetImport onProgress(Consumer<Progress> progress) {
        return new SortedSetImport(source, key, decoder, overwrite, requireNonNull(progress, "progress"), conflicts);
    }

    /**
     * Returns an import that hands conflicts to the handler, on the calling thread, instead of failing at its end. A conflict
     * is a member that has a score on the board, which has not counted the set's score yet. {@code board::submit} adds the set's
     * score, and {@code kept -> {}} keeps the board's. Write before the handler returns: the board then remembers the set's key,
     * member and score, and no later run adds them again. It forgets them 30 days after the last run.
     */
    public SortedSetImport onConflict(Consumer<Submission> handler) {
        return new SortedSetImport(source, key, decoder, overwrite, progress, requireNonNull(handler, "handler"));
    }

    /**
     * Runs the import.
     *
     * @return the final counts
     * @throws LeaderboardException if the set does not exist, at the first member that cannot be decoded or that the
     *     board cannot hold, or at the end if there were conflicts; it names the members, and what was imported stays
     */
    public Progress into(Leaderboard board) {
        List<Object> step = scan("");
        ImportWriter writer = new ImportWriter(board, key, overwrite, conflicts);
        Tally tally = null;
        while (true) {
            // The scan starts again if the server has restarted or has been replaced.
            if (tally == null || Replies.number(step, 3) == 1) {
                tally = new Tally(0, Replies.number(step, 0), 0);
                writer.beginScan();
            }
            List<SetMember> members = decode(Replies.list(step, 2));
            tally = tally.plus(members.size(), writer.write(members));
            progress.accept(tally);
            String cursor = Replies.text(step, 1);
            if (cursor.isEmpty()) {
                writer.checkNoConflicts();
                return tally;
            }
            step = scan(cursor);
        }
    }

    private List<Object> scan(String cursor) {
        Args args = new Args().key(key.getBytes(UTF_8)).add(cursor);
        List<Object> step = Futures.await(source.scripts().read(Script.SCAN_SET, args));
        if (Replies.number(step, 0) == 0) {
            throw new LeaderboardException("there is no sorted set at key '" + key + "'");
        }
        return step;
    }

    private List<SetMember> decode(List<?> pairs) {
        List<SetMember> members = new ArrayList<>(pairs.size() / 2);
        for (int i = 0; i < pairs.size(); i += 2) {
            try {
                String member = UTF_8.newDecoder()
                        .decode(ByteBuffer.wrap(Replies.bytes(pairs, i)))
                        .toString();
                double score = Replies.score(pairs, i + 1);
                members.add(SetMember.of(key, member, score, decoder.decode(member, score)));
            } catch (CharacterCodingException | RuntimeException e) {
                String cause = e instanceof CharacterCodingException ? "it is not UTF-8" : e.toString();
                throw new LeaderboardException(
                        "cannot import '" + new String(Replies.bytes(pairs, i), UTF_8) + "' with score "
                                + Replies.text(pairs, i + 1) + " from '" + key + "': " + cause,
                        e);
            }
        }
        return members;
    }
}
