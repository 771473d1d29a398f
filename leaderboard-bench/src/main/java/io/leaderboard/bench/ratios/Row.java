package io.leaderboard.bench.ratios;

import io.leaderboard.bench.report.Goal;
import io.leaderboard.bench.report.Spread;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A line of the table: what has to be timed and filled for it, and how it is worked out from the figures. */
record Row(String id, List<Contender> contenders, List<Dataset> data, Function<Figures, Finding> judge) {
    /** The library's speed as a multiple of the fastest peer's. */
    static Row speed(String id, String title, Contender library, List<Contender> peers, @Nullable Goal goal) {
        return timed(id, Stream.concat(peers.stream(), Stream.of(library)).toList(), figures -> {
            Contender fastest = peers.stream()
                    .max(Comparator.comparingDouble(peer -> perSecond(figures, peer)))
                    .orElseThrow();
            Spread ratio = Spread.ofRatios(
                    figures.of(library).perSecond(), figures.of(fastest).perSecond());
            return new Finding(
                    id,
                    title,
                    "/s",
                    perSecond(figures, library),
                    new Finding.Peer(fastest.client(), perSecond(figures, fastest)),
                    ratio,
                    goal);
        });
    }

    /** Redis's processor time an operation, as a multiple of the least among some others. */
    static Row serverTime(String id, String title, Contender library, List<Contender> others, @Nullable Goal goal) {
        return timed(id, Stream.concat(others.stream(), Stream.of(library)).toList(), figures -> {
            ToDoubleFunction<Contender> micros =
                    contender -> Spread.of(figures.of(contender).serverMicros()).median();
            Contender least =
                    others.stream().min(Comparator.comparingDouble(micros)).orElseThrow();
            Spread ratio = Spread.ofRatios(
                    figures.of(library).serverMicros(), figures.of(least).serverMicros());
            return new Finding(
                    id,
                    title,
                    " µs",
                    micros.applyAsDouble(library),
                    new Finding.Peer(least.client(), micros.applyAsDouble(least)),
                    ratio,
                    goal);
        });
    }

    /** The time of one call as a multiple of another's. */
    static Row time(String id, String title, Contender library, Contender baseline, Goal goal) {
        return timed(id, List.of(baseline, library), figures -> {
            Spread ratio = Spread.ofRatios(
                    figures.of(baseline).perSecond(), figures.of(library).perSecond());
            return new Finding(
                    id,
                    title,
                    " µs",
                    1e6 / perSecond(figures, library),
                    new Finding.Peer(baseline.work(), 1e6 / perSecond(figures, baseline)),
                    ratio,
                    goal);
        });
    }

    /** The bytes that one call allocates. */
    static Row allocation(String id, String title, Contender library, Goal goal) {
        return timed(id, List.of(library), figures -> {
            Spread bytes = Spread.of(figures.of(library).allocatedBytes());
            return new Finding(id, title, " B", bytes.median(), null, bytes, goal);
        });
    }

    /** Redis memory a member as a multiple of the plain sorted set's. */
    static Row memory(String id, String title, Dataset library, @Nullable Goal goal) {
        return new Row(id, List.of(), List.of(Dataset.PLAIN, library), figures -> {
            double plain = figures.of(Dataset.PLAIN);
            Spread ratio = Spread.of(List.of(figures.of(library) / plain));
            return new Finding(
                    id, title, " B", figures.of(library), new Finding.Peer("sorted set", plain), ratio, goal);
        });
    }

    private static Row timed(String id, List<Contender> contenders, Function<Figures, Finding> judge) {
        return new Row(id, contenders, contenders.stream().map(Contender::data).toList(), judge);
    }

    private static double perSecond(Figures figures, Contender contender) {
        return Spread.of(figures.of(contender).perSecond()).median();
    }
}
