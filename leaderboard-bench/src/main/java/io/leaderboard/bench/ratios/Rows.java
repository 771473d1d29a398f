package io.leaderboard.bench.ratios;

import static io.leaderboard.ScoreEncoding.EXACT;
import static io.leaderboard.ScoreEncoding.PACKED;
import static io.leaderboard.bench.data.Popularity.UNIFORM;
import static io.leaderboard.bench.data.Popularity.ZIPF;
import static io.leaderboard.bench.ratios.Goal.atLeast;
import static io.leaderboard.bench.ratios.Goal.atMost;

import io.leaderboard.bench.clients.FormulaScript;
import io.leaderboard.bench.clients.JedisPeer;
import io.leaderboard.bench.data.Popularity;
import io.leaderboard.bench.ratios.Dataset.Board;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table. A row listed here is filled, timed, judged, drawn and checked by {@code AgreementTest}. */
final class Rows {
    static final Board PACKED_1 = new Board(PACKED, 1);
    static final Board EXACT_1 = new Board(EXACT, 1);
    static final Board PACKED_10 = new Board(PACKED, 10);
    static final Board EXACT_10 = new Board(EXACT, 10);

    static final Work TOP = Work.page("top-100", members -> 1, 100);
    static final Work DEEP = Work.page("deep-page", members -> members / 2 / 100 + 1, 100);

    private Rows() {}

    static List<Row> all() {
        return Stream.of(
                        submit("submit-uniform", "uniform", UNIFORM),
                        submit("submit-zipf", "Zipf", ZIPF),
                        submitOnOneThread(),
                        submitAll("bulk-uniform", "uniform", UNIFORM, 0.7),
                        submitAll("bulk-zipf", "Zipf", ZIPF, 1),
                        onOneAndTenShards(Work.entry(), "`entry`, 64 threads", 1.5, 0.4),
                        new CachedRows(TOP.id(), "Cached top 100", 1, 100).rows(),
                        new CachedRows("page-5", "Cached page 5", 5, 20).rows(),
                        onOneAndTenShards(TOP, "Live top 100", 1, 0.4),
                        topOnManyThreads(),
                        friends(),
                        deepPage(),
                        window(),
                        memory())
                .flatMap(List::stream)
                .toList();
    }

    /** Returns the contenders of these rows by id, each once. */
    static Map<String, Contender> contenders(List<Row> rows) {
        Map<String, Contender> byId = new LinkedHashMap<>();
        rows.forEach(row -> row.contenders().forEach(contender -> byId.putIfAbsent(contender.id(), contender)));
        return byId;
    }

    private static List<Row> submit(String id, String label, Popularity popularity) {
        Work work = Work.submit(id, Group.CONCURRENT_WRITES, popularity);
        List<Contender> peers = work.peers(work.custom(
                "script",
                Dataset.COMPOSITE,
                session -> Work.adding(
                        new FormulaScript(session.lettuce(), Dataset.COMPOSITE.name())::add,
                        popularity,
                        session.members())));
        String title = "`submit`, 64 threads, " + label;
        return List.of(speed(work, title, PACKED_1, peers, atLeast(2)), speed(work, title, EXACT_1, peers, atLeast(1)));
    }

    private static List<Row> submitOnOneThread() {
        Work work = Work.submit("submit-single", Group.WRITES, UNIFORM);
        return Stream.of(PACKED_1, EXACT_1)
                .map(board -> speed(work, "`submit`, one thread", board, List.of(work.lettuce()), atLeast(0.8)))
                .toList();
    }

    private static List<Row> submitAll(String id, String label, Popularity popularity, double exactGoal) {
        Work work = Work.submitAll(id, popularity);
        String title = "`submitAll` in thousands, " + label;
        return List.of(
                speed(work, title, PACKED_1, work.peers(), atLeast(1.2)),
                speed(work, title, EXACT_1, work.peers(), atLeast(exactGoal)));
    }

    private static List<Row> onOneAndTenShards(Work work, String title, double oneShardGoal, double tenShardGoal) {
        return Stream.of(PACKED_1, EXACT_1, PACKED_10, EXACT_10)
                .map(board -> speed(
                        work, title, board, work.peers(), atLeast(board.shards() == 1 ? oneShardGoal : tenShardGoal)))
                .toList();
    }

    private static List<Row> topOnManyThreads() {
        Work work = new Work("top-100-shared", Group.CONCURRENT_READS, TOP.task());
        return Stream.of(EXACT_1, EXACT_10)
                .map(board -> speed(work, "Live top 100, 64 threads", board, work.peers(), null))
                .toList();
    }

    private static List<Row> friends() {
        Work work = Work.friends();
        Contender zmscore = work.custom("Jedis-ZMSCORE", Dataset.PLAIN, session -> {
            JedisPeer jedis = new JedisPeer(session.jedis(), Dataset.PLAIN.name());
            return random -> jedis.amongInOneCommand(Work.friends(random, session.members()));
        });
        return Stream.of(PACKED_1, EXACT_1)
                .flatMap(board -> Stream.of(
                        speed(work, "500 friends", board, work.peers(), atLeast(3)),
                        Row.speed(
                                "friends-zmscore/" + board.name(),
                                "500 friends against `ZMSCORE`, " + board.title(),
                                work.library(board),
                                List.of(zmscore),
                                null)))
                .toList();
    }

    private static List<Row> deepPage() {
        return Stream.of(PACKED_10, EXACT_10)
                .map(board -> Row.time(
                        "deep-page/" + board.name(),
                        "Time of the middle page, " + board.title(),
                        DEEP.library(board),
                        TOP.library(board),
                        atMost(5)))
                .toList();
    }

    private static List<Row> window() {
        Board window = new Board(EXACT, 1, true);
        Work submit = Work.submit("submit-uniform", Group.CONCURRENT_WRITES, UNIFORM);
        return List.of(
                Row.time(
                        "window/submit",
                        "Time of `submit`, 64 threads, rolling window against plain",
                        submit.library(window),
                        submit.library(EXACT_1),
                        atMost(3)),
                Row.time(
                        "window/top",
                        "Time of the top 100, rolling window against plain",
                        TOP.library(window),
                        TOP.library(EXACT_1),
                        atMost(1.1)));
    }

    private static List<Row> memory() {
        String title = "Redis memory a member, ";
        return List.of(
                Row.memory("memory/packed", title + PACKED_1.title(), PACKED_1, atMost(1.02)),
                Row.memory("memory/exact", title + EXACT_1.title(), EXACT_1, atMost(1.6)));
    }

    private static Row speed(Work work, String title, Board board, List<Contender> peers, @Nullable Goal goal) {
        Contender library = work.library(board);
        return Row.speed(library.id(), title + ", " + board.title(), library, peers, goal);
    }
}
