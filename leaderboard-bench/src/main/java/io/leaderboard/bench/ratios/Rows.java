package io.leaderboard.bench.ratios;

import static io.leaderboard.ScoreEncoding.EXACT;
import static io.leaderboard.ScoreEncoding.PACKED;
import static io.leaderboard.bench.data.Popularity.UNIFORM;
import static io.leaderboard.bench.data.Popularity.ZIPF;
import static io.leaderboard.bench.report.Goal.atLeast;
import static io.leaderboard.bench.report.Goal.atMost;

import io.leaderboard.bench.clients.FormulaScript;
import io.leaderboard.bench.clients.JedisPeer;
import io.leaderboard.bench.data.Popularity;
import io.leaderboard.bench.ratios.Dataset.Board;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The table. A row listed here is filled, timed, judged, drawn and checked by {@code AgreementTest}. */
final class Rows {
    static final Board PACKED_1 = new Board(PACKED, 1);
    static final Board EXACT_1 = new Board(EXACT, 1);
    static final Board PACKED_10 = new Board(PACKED, 10);
    static final Board EXACT_10 = new Board(EXACT, 10);

    static final Work TOP = Work.page("top-100", members -> 1, 100);
    static final Work DEEP = Work.page("deep-page", members -> members / 2 / 100 + 1, 100);

    private Rows() {}

    static List<Row> all(int members) {
        return Stream.of(
                        new LargeBoardRows(members).rows(),
                        new UnsharedRows("rooms", "rooms of 500 members", new Dataset.Rooms(false), 1).rows(),
                        new UnsharedRows("stores", "32 stores on one board", EXACT_1, 32).rows(),
                        submit("submit-uniform", "uniform", UNIFORM),
                        submit("submit-zipf", "Zipf", ZIPF),
                        submitOnOneThread(),
                        submitAll("bulk-uniform", "uniform", UNIFORM),
                        submitAll("bulk-zipf", "Zipf", ZIPF),
                        onOneAndTenShards(Work.entry(), "`entry`, 64 threads"),
                        new CachedRows(TOP.id(), "Cached top 100", 1, 100).rows(),
                        new CachedRows("page-5", "Cached page 5", 5, 20).rows(),
                        onOneAndTenShards(TOP, "Live top 100"),
                        List.of(Row.serverTime(
                                "top-100/server",
                                "Redis's time for the live top 100, " + EXACT_1.title(),
                                TOP.library(EXACT_1),
                                TOP.peers(),
                                atMost(1))),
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
        return List.of(speed(work, title, PACKED_1, peers), speed(work, title, EXACT_1, peers));
    }

    private static List<Row> submitOnOneThread() {
        Work work = Work.submit("submit-single", Group.WRITES, UNIFORM);
        return Stream.of(PACKED_1, EXACT_1)
                .map(board -> speed(work, "`submit`, one thread", board, List.of(work.lettuce())))
                .toList();
    }

    private static List<Row> submitAll(String id, String label, Popularity popularity) {
        Work work = Work.submitAll(id, popularity);
        String title = "`submitAll` in thousands, " + label;
        return List.of(speed(work, title, PACKED_1, work.peers()), speed(work, title, EXACT_1, work.peers()));
    }

    private static List<Row> onOneAndTenShards(Work work, String title) {
        return Stream.of(PACKED_1, EXACT_1, PACKED_10, EXACT_10)
                .map(board -> speed(work, title, board, work.peers()))
                .toList();
    }

    private static List<Row> topOnManyThreads() {
        Work work = new Work("top-100-shared", Group.CONCURRENT_READS, TOP.task());
        return Stream.of(EXACT_1, EXACT_10)
                .map(board -> speed(work, "Live top 100, 64 threads", board, work.peers()))
                .toList();
    }

    private static List<Row> friends() {
        Work work = Work.friends();
        Contender zmscore = work.custom("Jedis-ZMSCORE", Dataset.PLAIN, session -> {
            JedisPeer jedis = new JedisPeer(session.jedis(), Dataset.PLAIN.name());
            return random -> jedis.amongInOneCommand(Work.friends(random, session.members()));
        });
        List<Contender> peers = work.peers(zmscore);
        Contender exact = work.library(EXACT_1);
        return List.of(
                speed(work, "500 friends", PACKED_1, peers),
                Row.speed(exact.id(), "500 friends, " + EXACT_1.title(), exact, peers, atLeast(1.2)));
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
        Board window = new Board(EXACT, 1, Board.Variant.WINDOW);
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
                Row.memory("memory/exact", title + EXACT_1.title(), EXACT_1, null));
    }

    private static Row speed(Work work, String title, Board board, List<Contender> peers) {
        Contender library = work.library(board);
        return Row.speed(library.id(), title + ", " + board.title(), library, peers, null);
    }
}
