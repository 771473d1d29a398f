package io.leaderboard.service;

import static io.leaderboard.service.Api.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.testkit.Await;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocketHandshakeException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ApiTest {
    @AutoClose
    private static final Instance SERVICE = Instance.start(
            "leaderboard.cache.check-version-every=10ms",
            "leaderboard.boards.polled.shards=3",
            "leaderboard.boards.events.shards=1",
            "leaderboard.boards.socket.shards=1",
            "leaderboard.boards.full.shards=1",
            "leaderboard.boards.power.exact-top=5",
            "leaderboard.boards.race.keep-metadata=true",
            "leaderboard.boards.race.max-attempts.count=1",
            "leaderboard.boards.race.max-attempts.reset.every=never",
            "leaderboard.cache.estimate-ranks=0.005",
            "rank.max-subscribers=5");

    private final Api api = SERVICE.api();

    private static void assertRefused(HttpResponse<String> response, int code, String cause) {
        assertThat(response.statusCode()).as(response.body()).isEqualTo(code);
        assertThat(json(response).get("code").intValue()).isEqualTo(code);
        assertThat(json(response).get("msg").stringValue()).contains(cause);
    }

    @Test
    void theDocumentedRequestsWork() {
        assertThat(api.send(api.update("""
                        {"bizId": "content_123", "actionType": "LIKE", "scoreDelta": 2, "rankKey": "content_hot_202509"}
                        """)).body()).isEqualTo("""
                        {"code":200,"msg":"success","data":{"bizId":"content_123","outcome":"APPLIED","score":2}}""");

        assertThat(api.get("list?rankKey=content_hot_202509&page=1&size=20&bizId=content_123")
                        .body())
                .startsWith("""
                        {"code":200,"msg":"success","data":{"rankList":[{"bizId":"content_123",\
                        "name":"Ten-minute noodles","score":2,"rank":1}],"myRank":1,"total":1,"freshness":""")
                .contains("\"ageMillis\":");
        assertThat(api.get("list?rankKey=content_hot_202509").body()).doesNotContain("myRank");
        assertThat(api.get("list?rankKey=content_hot_202509&bizId=nobody").body())
                .contains("\"myRank\":null");
        assertThat(api.get("/actuator/health").body()).contains("UP");
        assertThat(api.get("/actuator/prometheus").body())
                .contains("leaderboard_writes_total{board=\"content_hot_202509\"");
        assertThat(api.get("/").body()).contains("board.js");
    }

    @Test
    void anEstimatedRankComesWithItsMargin() {
        for (int i = 1; i <= 30; i++) {
            api.add("power", "m" + i, 100 - i);
        }

        JsonNode best = json(api.get("list?rankKey=power&size=5&bizId=m2")).get("data");
        assertThat(best.get("myRank").longValue()).isEqualTo(2);
        assertThat(best.has("myRankMargin")).isFalse();
        JsonNode deep = json(api.get("list?rankKey=power&size=20&bizId=m25")).get("data");
        assertThat(deep.get("myRankMargin").longValue())
                .isGreaterThanOrEqualTo(Math.abs(deep.get("myRank").longValue() - 25))
                .isPositive();
        assertThat(deep.get("degradations").toString()).contains("DEPTH_CAPPED");
    }

    @Test
    void metadataComesBackAndAttemptsRunOut() {
        String body =
                "{\"bizId\": \"ann\", \"actionType\": \"BATTLE\", \"scoreDelta\": 7, \"rankKey\": \"%s\", \"metadata\": \"red car\"}";

        assertThat(api.send(api.update(body.formatted("race"))).statusCode()).isEqualTo(200);

        assertThat(api.get("list?rankKey=race").body()).contains("\"rank\":1,\"metadata\":\"red car\"}");
        assertRefused(api.send(api.update(body.formatted("race"))), 422, "NO_ATTEMPTS_LEFT");
        assertRefused(api.send(api.update(body.formatted("gifts"))), 400, "keepMetadata");
    }

    @Test
    void theRuleDecidesWithoutADeltaAndAKeyCountsOnce() {
        String body = "{\"bizId\": \"ann\", \"actionType\": \"PURCHASE\", \"rankKey\": \"gifts\"%s}";
        HttpRequest.Builder byRule = api.update(body.formatted("")).header("Idempotency-Key", "order-1");
        HttpRequest.Builder refund =
                api.update(body.formatted(", \"scoreDelta\": -8")).header("Idempotency-Key", "refund-1");

        assertThat(api.send(byRule).body()).contains("\"outcome\":\"APPLIED\",\"score\":50");
        assertThat(api.send(byRule).body()).contains("\"outcome\":\"DUPLICATE\"");
        assertThat(api.send(refund).body()).contains("\"outcome\":\"APPLIED\",\"score\":42");
        assertThat(api.send(refund).body()).contains("\"outcome\":\"DUPLICATE\"");
        assertThat(api.send(api.update(body.formatted("")).header("Accept", "text/plain"))
                        .body())
                .contains("\"score\":92");
    }

    @Test
    void aPollerGetsNotModifiedUntilThePageChanges() {
        api.add("polled", "ann", 1);
        HttpRequest.Builder poll = api.request("list?rankKey=polled");
        // A read that takes longer than this test's 10 ms of freshness is stale, and so another page.
        Await.until("it is not modified", () -> {
            String tag =
                    api.get("list?rankKey=polled").headers().firstValue("ETag").orElseThrow();
            return api.send(poll.setHeader("If-None-Match", tag)).statusCode() == 304;
        });

        api.add("polled", "bob", Long.MAX_VALUE);

        Await.until("it is modified", () -> api.send(poll).body().contains("\"score\":9223372036854775807"));
        assertRefused(
                api.send(api.update(
                        "{\"bizId\":\"bob\",\"actionType\":\"LIKE\",\"scoreDelta\":1,\"rankKey\":\"polled\"}")),
                422,
                "SCORE_OUT_OF_RANGE");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'bizId':'x','actionType':'LIKE','rankKey':'nope'}                          | 404 | 'nope'
            {'bizId':'x','actionType':'SHARE','rankKey':'gifts'}                        | 400 | actionType must be one of
            {'actionType':'LIKE','rankKey':'gifts'}                                     | 400 | bizId
            {'bizId':7,'actionType':'LIKE','rankKey':'gifts'}                           | 400 | bizId must be a string
            {'bizId':'x','actionType':'LIKE','rankKey':'polled'}                        | 400 | scoreDelta is needed
            {'bizId':'x','actionType':'LIKE','rankKey':'gifts','scoreDelta':''}         | 400 | scoreDelta must be a number
            {'bizId':'x','actionType':'LIKE','rankKey':'gifts','scoreDelta':0.5}        | 400 | decimal
            {'bizId':'x','actionType':'LIKE','rankKey':'gifts','scoreDelta':1e999999999} | 422 | SCORE_OUT_OF_RANGE
            {'bizId':'x','actionType':'LIKE','rankKey':'gifts','scoredelta':1}          | 400 | 'scoredelta'
            {'bizId':'x','bizId':'y','actionType':'LIKE','rankKey':'gifts'}             | 400 | Duplicate
            {'bizId':'x','actionType':'LIKE','rankKey':'gifts'} {}                      | 400 | not valid JSON
            {'bizId':                                                                   | 400 | not valid JSON
            ``                                                                          | 400 | JSON object
            """)
    void aBadBodyIsRefusedWithItsCause(String body, int code, String cause) {
        assertRefused(api.send(api.update(body.replace('\'', '"'))), code, cause);
        assertThat(api.get("list?rankKey=gifts&bizId=x").body()).contains("\"myRank\":null");
    }

    @ParameterizedTest
    @CsvSource({
        "list, 400, rankKey",
        "list?rankKey=nope, 404, nope",
        "list?rankKey=gifts&page=0, 400, page",
        "list?rankKey=gifts&page=x, 400, page",
        "list?rankKey=gifts&size=1001, 400, size",
        "stream?rankKey=nope, 404, nope",
        "stream?rankKey=gifts&mode=all, 400, mode",
        "ws?rankKey=gifts, 400, WebSocket",
        "list?rankKey=%FF, 400, UTF-8",
        "update, 405, GET",
        "nothing, 404, nothing"
    })
    void aBadQueryIsRefusedWithItsCause(String path, int code, String cause) {
        assertRefused(api.get(path), code, cause);
    }

    @Test
    void writesNeedTheTokenAndRequestsHaveALimit() {
        assertRefused(api.send(api.request("update").POST(HttpRequest.BodyPublishers.noBody())), 401, "Bearer");
        assertRefused(api.send(new Api(api.port(), "wrong").update("{}")), 401, "wrong");
        assertRefused(api.send(api.update(" ".repeat(9_000))), 413, "8192 bytes");
        assertRefused(api.send(api.update("{}").header("Idempotency-Key", "k".repeat(257))), 400, "Idempotency-Key");
        assertRefused(api.get("list?rankKey=gifts&bizId=" + "x".repeat(9_000)), 400, "too large");
        assertThatThrownBy(() -> api.socket("rankKey=nope"))
                .cause()
                .isInstanceOfSatisfying(
                        WebSocketHandshakeException.class,
                        refusal ->
                                assertThat(refusal.getResponse().statusCode()).isEqualTo(404));
    }

    @ParameterizedTest
    @ValueSource(strings = {"events", "socket"})
    void liveUpdatesComeWholeOrAsDifferencesAndStartWhole(String board) throws Exception {
        String name = "王\ndata: <b>";
        api.add(board, "ann", 5);
        try (Inbox pages = open(board, "page");
                Inbox differences = open(board, "diff")) {
            JsonNode first = differences.next();
            assertThat(first).isEqualTo(pages.next());
            assertThat(first.get("type").stringValue()).isEqualTo("page");

            api.add(board, name, 9);

            JsonNode page = pages.next();
            JsonNode difference = differences.next();
            assertThat(page.get("rankList").findValuesAsString("bizId")).containsExactly(name, "ann");
            assertThat(difference.get("since")).isEqualTo(first.get("seq"));
            assertThat(difference.get("seq")).isEqualTo(page.get("seq"));
            assertThat(difference.findValues("what")).hasToString("[[\"entered\"], [\"moved\"]]");
            assertThat(difference.findValues("entry"))
                    .isEqualTo(List.copyOf(page.get("rankList").values()));
            try (Inbox reconnected = open(board, "diff")) {
                assertThat(reconnected.next()).isEqualTo(page);
            }
        }
        // A stream's end shows only when something is sent to it.
        Await.until("those who left are forgotten", () -> {
            api.add(board, "ann", 1);
            return SERVICE.subscribers() == 0;
        });
    }

    @Test
    void subscribersHaveALimit() throws Exception {
        List<Inbox> five =
                Stream.generate(() -> api.socket("rankKey=full")).limit(5).toList();
        for (Inbox inbox : five) {
            inbox.next();
        }
        assertRefused(api.get("stream?rankKey=full"), 429, "5 subscribers");
        five.forEach(Inbox::close);
        Await.until("they are forgotten", () -> SERVICE.subscribers() == 0);
    }

    @Test
    void aMonitorsHeadRequestTakesNoSubscribersPlace() {
        HttpResponse<String> response =
                api.send(api.request("stream?rankKey=full").method("HEAD", HttpRequest.BodyPublishers.noBody()));

        assertThat(response.statusCode()).isEqualTo(200);
        assertThat(SERVICE.subscribers()).isZero();
    }

    private Inbox open(String board, String mode) {
        String query = "rankKey=" + board + "&mode=" + mode;
        return board.equals("events") ? api.events(query) : api.socket(query);
    }
}
