package io.leaderboard.internal.mirror;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.Freshness;
import io.leaderboard.LeaderboardException;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.engine.PeriodRanking;
import io.leaderboard.internal.engine.read.Format;
import io.leaderboard.internal.engine.read.IndexSource;
import io.leaderboard.internal.engine.read.PageRequest;
import io.leaderboard.internal.engine.read.ReadEngine;
import io.leaderboard.internal.engine.read.Reader;
import io.leaderboard.internal.engine.read.Reads;
import io.leaderboard.internal.engine.read.StoredSource;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.value.Limits;
import io.leaderboard.internal.value.Nanos;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides for each read between the mirror and the store. Only a page can say that it is old, so other reads need a fresh mirror. */
final class MirroredReads implements ReadEngine {
    private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final ViewMirror mirror;
    private final ReadEngine stored;
    private final Supplier<PeriodRanking> current;
    private final Board board;

    private final Format format;

    MirroredReads(ViewMirror mirror, ReadEngine stored, Supplier<PeriodRanking> current) {
        this.mirror = mirror;
        this.stored = stored;
        this.current = current;
        board = mirror.shardSet.board();

        format = Format.of(board);
    }

    @Override
    public boolean answersAtOnce() {
        return true;
    }

    @Override
    public ReadEngine answering() {
        return usable(period()) == null ? stored.answering() : this;
    }

    @Override
    public @Nullable RankPage hit(long offset, int size) {
        return sharedPage(offset, size, null);
    }

    @Override
    public @Nullable RankPage hit(long offset, int size, String member) {
        return sharedPage(offset, size, Limits.memberBytes(member));
    }

    private @Nullable RankPage sharedPage(long offset, int size, byte @Nullable [] member) {
        Table period = period();
        Holding held = usable(period);
        if (held == null || offset + size > MirroredTable.SHARED_ENTRIES || format.decays()) {
            return null;
        }
        return held.table().page((int) offset, size, member, held.confirmed().time(), freshness(held, period));
    }

    @Override
    public CompletableFuture<? extends RankPage> page(PageRequest request) {
        return marked().page(request);
    }

    @Override
    public CompletableFuture<? extends RankPage> liveTop(int count) {
        return marked().liveTop(count);
    }

    @Override
    public CompletableFuture<? extends ReadEngine> among(Collection<String> members) {
        return marked().among(members);
    }

    @Override
    public <T> CompletableFuture<T> value(Function<ReadEngine, CompletableFuture<T>> read) {
        return unmarked().value(read);
    }

    @Override
    public CompletableFuture<Optional<RankEntry>> entry(String member) {
        Table period = period();
        Holding held = usable(period);
        if (held == null || format.decays() || freshness(held, period) != Freshness.FRESH) {
            return unmarked().entry(member);
        }
        byte[] id = Limits.memberBytes(member);
        MirroredTable table = held.table();
        return completedFuture(Optional.ofNullable(table.read(() -> table.source.entry(id))));
    }

    @Override
    public CompletableFuture<List<RankEntry>> entries(Collection<String> members) {
        return unmarked().entries(members);
    }

    @Override
    public CompletableFuture<OptionalDouble> percentile(String member) {
        return unmarked().percentile(member);
    }

    @Override
    public @Nullable Object localVersion() {
        Table period = period();
        Holding held = usable(period);
        return held == null
                ? null
                : List.of(
                        held.table(),
                        held.table().changes(),
                        freshness(held, period),
                        board.losses().affect(mirror.shardSet.address()),
                        format.decays() && held.frozenAt() == null ? board.now() : "");
    }

    /** A stream goes on in the store if the mirror cannot serve it any more. */
    @Override
    public ReadEngine pinned() {
        PeriodRanking ranking = current.get();
        Holding first = usable(ranking.period().table());
        if (first == null) {
            return stored.pinned();
        }
        Reads inStore = ranking.reads().pinned();
        return new Reads(format) {
            @Override
            public <T> CompletableFuture<T> run(Function<Reader, CompletableFuture<T>> read) {
                Table period = period();
                Holding held = usable(period);
                if (held != null && held.table().equals(first.table()) && freshness(held, period) == Freshness.FRESH) {
                    return inMemory(held, Freshness.FRESH).run(read);
                }
                return inStore.run(reader -> read.apply(reader).thenApply(value -> {
                    if (reader.source() instanceof StoredSource source
                            && source.edition() >= 0
                            && source.edition() != Math.max(0, first.edition())) {
                        throw new LeaderboardException("the ranking of " + mirror.shardSet
                                + " was replaced or purged while it was being streamed; start again");
                    }
                    return value;
                }));
            }
        };
    }

    private ReadEngine marked() {
        Table period = period();
        Holding held = usable(period);
        return held == null ? stored : inMemory(held, freshness(held, period));
    }

    /** Once the mirror has met an outage, a read does not wait to meet it too. */
    private ReadEngine unmarked() {
        Table period = period();
        Holding held = usable(period);
        if (held != null && freshness(held, period) == Freshness.FRESH) {
            return inMemory(held, Freshness.FRESH);
        }
        Throwable outage = mirror.outageOfReads();
        return held != null && outage != null ? Reads.failing(format, outage) : stored;
    }

    private Reads inMemory(Holding held, Freshness freshness) {
        MirroredTable table = held.table();
        Format now = format.decays()
                ? format.at(Nanos.of(Objects.requireNonNullElseGet(held.frozenAt(), board::now)))
                : format;
        IndexSource source = format.decays() ? new IndexSource(table.index, now, table.source.cap()) : table.source;
        Reader reader = new Reader(source, now, held.confirmed().time(), freshness);
        return new Reads(format) {
            @Override
            public <T> CompletableFuture<T> run(Function<Reader, CompletableFuture<T>> read) {
                return table.read(() -> read.apply(reader));
            }
        };
    }

    private Table period() {
        return current.get().period().table();
    }

    private @Nullable Holding usable(Table period) {
        Holding held = mirror.holding();
        return held != null && held.isOf(period) && !mirror.demands.isHidden(held.confirmed()) ? held : null;
    }

    private Freshness freshness(Holding held, Table period) {
        Moment confirmed = held.confirmed();
        Table.Window window = period.window();
        boolean isFresh = held.following()
                && mirror.ticker.getAsLong() - confirmed.nanos() < FRESH_NANOS
                && !mirror.demands.isStale(confirmed)
                && (window == null || window.oldest() <= confirmed.oldestStep());
        return isFresh ? Freshness.FRESH : Freshness.STALE;
    }
}
