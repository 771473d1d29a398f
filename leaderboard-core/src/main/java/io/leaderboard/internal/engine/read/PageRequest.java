package io.leaderboard.internal.engine.read;

import io.leaderboard.Cursor;
import io.leaderboard.RankPage;
import io.leaderboard.Ranking;
import io.leaderboard.internal.value.Limits;
import java.math.BigDecimal;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Describes a read of a page, so that the store, a snapshot or a fallback ranking can answer it. */
public sealed interface PageRequest {
    /** Checks the arguments, and returns the read. */
    Function<Reader, CompletableFuture<Page>> checked(Format format);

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
        public Function<Reader, CompletableFuture<Page>> checked(Format format) {
            long offset = offset();
            if (member == null) {
                return reader -> reader.page(offset, size);
            }
            byte[] id = Limits.memberBytes(member);
            return reader -> reader.page(offset, size, id);
        }

        @Override
        public RankPage readFrom(Ranking ranking) {
            return member == null ? ranking.page(number, size) : ranking.page(number, size, member);
        }
    }

    record AtCursor(Cursor cursor, int size) implements PageRequest {
        @Override
        public Function<Reader, CompletableFuture<Page>> checked(Format format) {
            Limits.checkRange("the page size", size, 1, Limits.MAX_PAGE);
            Bookmark bookmark = Bookmark.of(cursor, format);
            return reader -> reader.page(bookmark, size);
        }

        @Override
        public RankPage readFrom(Ranking ranking) {
            return ranking.page(cursor, size);
        }
    }

    record Around(String member, int above, int below) implements PageRequest {
        @Override
        public Function<Reader, CompletableFuture<Page>> checked(Format format) {
            Limits.checkRange("above", above, 0, Limits.MAX_PAGE - 1);
            Limits.checkRange("below", below, 0, Limits.MAX_PAGE - 1);
            Limits.checkRange("above + below + 1", above + below + 1, 1, Limits.MAX_PAGE);
            byte[] id = Limits.memberBytes(member);
            return reader -> reader.around(id, above, below);
        }

        @Override
        public RankPage readFrom(Ranking ranking) {
            return ranking.around(member, above, below);
        }
    }

    record ByScore(BigDecimal min, BigDecimal max, int limit) implements PageRequest {
        @Override
        public Function<Reader, CompletableFuture<Page>> checked(Format format) {
            Limits.checkRange("limit", limit, 1, Limits.MAX_PAGE);
            ScoreRange range = ScoreRange.of(min, max, format.decimals());
            return reader -> reader.range(range, limit);
        }

        @Override
        public RankPage readFrom(Ranking ranking) {
            return ranking.rangeByScore(min, max, limit);
        }
    }
}
