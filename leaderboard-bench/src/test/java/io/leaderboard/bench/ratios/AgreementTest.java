package io.leaderboard.bench.ratios;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.RankPage;
import io.leaderboard.bench.clients.Library;
import io.leaderboard.bench.clients.Standing;
import io.leaderboard.bench.data.Members;
import io.leaderboard.testkit.RedisServer;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** A ratio means something only if both sides did the same work. */
class AgreementTest {
    private static final int MEMBERS = 1_000;

    private static RedisServer server;
    private static Session session;

    @BeforeAll
    static void start() {
        server = RedisServer.start();
        session = new Session(server.uri(), MEMBERS);
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            session.close();
            server.close();
        }
    }

    @TestFactory
    Stream<DynamicTest> contendersOfOneWorkGiveTheSameAnswers() {
        return Rows.contenders(Rows.all(MEMBERS)).values().stream()
                .collect(groupingBy(Contender::work))
                .entrySet()
                .stream()
                .map(work -> DynamicTest.dynamicTest(work.getKey(), () -> {
                    List<Contender> contenders = work.getValue();
                    assertThat(contenders).hasSizeGreaterThan(1);
                    List<Object> expected = answers(contenders.get(0));
                    for (Contender other : contenders.subList(1, contenders.size())) {
                        assertThat(answers(other)).as(other.id()).isEqualTo(expected);
                    }
                }));
    }

    @Test
    void pagesAreThoseOfTheSortedMembers() {
        List<Integer> order = IntStream.range(0, MEMBERS)
                .boxed()
                .sorted(Comparator.comparing(Members::score).reversed().thenComparing(Members::time))
                .toList();
        List<Standing> all = IntStream.range(0, MEMBERS)
                .mapToObj(
                        place -> new Standing(Members.id(order.get(place)), place + 1, Members.score(order.get(place))))
                .toList();

        assertThat(answers(Rows.TOP.lettuce())).containsOnly(all.subList(0, 100));
        assertThat(answers(Rows.DEEP.library(Rows.EXACT_10))).containsOnly(all.subList(500, 600));
    }

    private static List<Object> answers(Contender contender) {
        if (contender.data() instanceof Dataset.Board board) {
            board.open(session).delete();
        } else if (contender.data() instanceof Dataset.Rooms) {
            Leaderboard.builder("rooms").build(session.store()).delete();
        }
        contender.data().fill(session);
        Contender.Call call = contender.open().apply(session);
        SplittableRandom random = new SplittableRandom(7);
        return Stream.generate(() -> call.run(random))
                .limit(3)
                .map(answer -> answer instanceof RankPage page ? Library.standings(page) : answer)
                .toList();
    }
}
