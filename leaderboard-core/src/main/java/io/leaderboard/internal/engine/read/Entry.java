package io.leaderboard.internal.engine.read;

import io.leaderboard.RankEntry;
import io.leaderboard.Score;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.value.Nanos;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A position together with its rank. */
public final class Entry implements RankEntry {
    private final ScoreCodec codec;
    private final Position position;
    private final long rank;
    private final long rankMargin;
    private final String member;
    private final Score score;

    public Entry(Format format, Position position, long rank) {
        this(format, position, rank, 0);
    }

    Entry(Format format, Position position, long rank, long rankMargin) {
        this.codec = format.codec();
        this.position = position;
        this.rank = rank;
        this.rankMargin = rankMargin;
        member = codec.member(position);
        score = Score.ofUnscaled(format.decimals(), format.score(position));
    }

    public Position position() {
        return position;
    }

    @Override
    public String member() {
        return member;
    }

    @Override
    public long rank() {
        return rank;
    }

    @Override
    public long rankMargin() {
        return rankMargin;
    }

    @Override
    public Score score() {
        return score;
    }

    @Override
    public Instant achievedAt() {
        return Nanos.toInstant(codec.nanos(position));
    }

    @Override
    public Optional<String> metadata() {
        return position.metadata().isEmpty() ? Optional.empty() : Optional.of(position.metadata());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RankEntry that
                && rank == that.rank()
                && member.equals(that.member())
                && score.equals(that.score())
                && achievedAt().equals(that.achievedAt());
    }

    @Override
    public int hashCode() {
        return 31 * member.hashCode() + Long.hashCode(rank);
    }

    @Override
    public String toString() {
        return "#" + rank + (rankMargin == 0 ? "" : "±" + rankMargin) + " " + member + " " + score;
    }
}
