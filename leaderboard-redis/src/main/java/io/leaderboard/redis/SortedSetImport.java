package io.leaderboard.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardException;
import io.leaderboard.Outcome;
import io.leaderboard.Progress;
import io.leaderboard.Rejection;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.SortOrder;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Nanos;
import io.leaderboard.internal.Tally;
import io.leaderboard.internal.engine.write.BoardWriter;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.model.PackedCodec;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.Script;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Brings the members of an existing sorted set into a board. Immutable.
 *
 * <pre>{@code
 * SortedSetImport.from(store, "steps:2025", SortedSetImport.Decoder.plain())
 *         .onProgress(System.out::println)
 *         .into(steps);
 * }</pre>
 *
 * <p>The set is only read, in bounded steps. Members that the board already has keep their scores, so an import is safe
 * to run twice, and one that was cut short resumes by being run again. Import before the board takes other writes: a
 * member that scores first is skipped too.
 */
public final class SortedSetImport {
    private final RedisStore source;
    private final String key;
    private final Decoder decoder;
    private final boolean overwrite;
    private final Consumer<Progress> progress;

    private SortedSetImport(
            RedisStore source, String key, Decoder decoder, boolean overwrite, Consumer<Progress> progress) {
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
                ignored -> {});
    }

    /** Returns an import that replaces the scores of members that the board has, to catch up with a set still in use. */
    public SortedSetImport overwrite() {
        return new SortedSetImport(source, key, decoder, true, progress);
    }

    /** Returns an import that reports after about every thousand members, on the calling thread. */
    public SortedSetImport onProgress(Consumer<Progress> progress) {
        return new SortedSetImport(source, key, decoder, overwrite, requireNonNull(progress, "progress"));
    }

    /**
     * Runs the import.
     *
     * @return the final counts
     * @throws LeaderboardException if the set does not exist, or at the first member that cannot be decoded or that the
     *     board cannot hold; it names the member, and what was imported before stays
     */
    public Progress into(Leaderboard board) {
        BoardWriter writer = BoardHandle.behind(board).writer();
        Tally tally = null;
        String cursor = "0";
        do {
            List<Object> step = Futures.await(
                    source.scripts()
                            .read(
                                    Script.SCAN_SET,
                                    new Args().key(key.getBytes(UTF_8)).add(cursor)),
                    false);
            if (Replies.number(step, 0) == 0) {
                throw new LeaderboardException("there is no sorted set at key '" + key + "'");
            }
            List<Submission> members = decode(Replies.list(step, 2));
            tally = (tally == null ? new Tally(0, Replies.number(step, 0), 0) : tally)
                    .plus(members.size(), write(writer, members));
            progress.accept(tally);
            cursor = Replies.text(step, 1);
        } while (!cursor.equals("0"));
        return tally;
    }

    private List<Submission> decode(List<?> pairs) {
        List<Submission> members = new ArrayList<>(pairs.size() / 2);
        for (int i = 0; i < pairs.size(); i += 2) {
            try {
                String member = UTF_8.newDecoder()
                        .decode(ByteBuffer.wrap(Replies.bytes(pairs, i)))
                        .toString();
                members.add(decoder.decode(member, Replies.score(pairs, i + 1)));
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

    /** Returns how many members were skipped. */
    private long write(BoardWriter writer, List<Submission> members) {
        List<SubmitResult> results;
        try {
            results = Futures.await(
                    writer.writeAll(
                            members, member -> overwrite ? BoardWriter.correction(member) : Write.Kind.PUT_IF_ABSENT),
                    true);
        } catch (IllegalArgumentException e) {
            throw new LeaderboardException("cannot import from '" + key + "': " + e.getMessage(), e);
        }
        for (SubmitResult result : results) {
            if (result.failure().isPresent()) {
                throw result.failure().get();
            }
            if (result.rejection()
                    .filter(reason -> reason != Rejection.BANNED && reason != Rejection.SUSPENDED)
                    .isPresent()) {
                throw new LeaderboardException("cannot import '" + result.member() + "' from '" + key + "': "
                        + result.rejection().orElseThrow());
            }
        }
        return results.stream()
                .filter(result -> result.outcome() != Outcome.APPLIED)
                .count();
    }
}
