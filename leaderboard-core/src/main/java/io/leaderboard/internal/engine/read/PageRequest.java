package io.leaderboard.internal.engine.read;

import io.leaderboard.Cursor;
import io.leaderboard.RankPage;
import io.leaderboard.Ranking;
import io.leaderboard.internal.value.Limits;
import java.math.BigDecimal;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Describes a read of a page, so that the store, a snapshot or a fallback ranking can answer it. */
public sealed interface PageRequest {
    CompletableFuture<Page> readFrom(Reads reads);

    RankPage readFrom(Ranking ranking);

    /** Returns the member whose rank the read looks up, if any. */
    default @Nullable String member() {
        return null;
    }

    record Numbered(int number, int size, @Nullable String member) implements PageRequest {
        public static Numbered withOwn(int number, int size, String member) {
            Reads.offset(number, size); // Checks the number and size now, whichever source answers later.
            return new Numbered(number, size, Limits.checkText("a member id", member));
        }

        public long offset() {
            return Reads.offset(number, size);
        }

        public long end() {
            return offset() + size;
        }

        @Override
        public CompletableFuture<Page> readFrom(Reads reads) {
            return member == null ? reads.page(number, size) : reads.page(number, size, member);
        }

        @Override
        public RankPage readFrom(Ranking ranking) {
            return member == null ? ranking.page(number, size) : ranking.page(number, size, member);
        }
    }

    record AtCursor(Cursor cursor, int size) implements PageRequest {
        @Override
        public CompletableFuture<Page> readFrom(Reads reads) {
            return reads.page(cursor, size);
        }

        @Override
        public RankPage readFrom(Ranking ranking) {
            return ranking.page(cursor, size);
        }
    }

    record Around(String member, int above, int below) implements PageRequest {
        @Override
        public CompletableFuture<Page> readFrom(Reads reads) {
            return reads.around(member, above, below);
        }

        @Override
        public RankPage readFrom(Ranking ranking) {
            return ranking.around(member, above, below);
        }
    }

    record ByScore(BigDecimal min, BigDecimal max, int limit) implements PageRequest {
        @Override
        public CompletableFuture<Page> readFrom(Reads reads) {
            return reads.rangeByScore(min, max, limit);
        }

        @Override
        public RankPage readFrom(Ranking ranking) {
            return ranking.rangeByScore(min, max, limit);
        }
    }
}
