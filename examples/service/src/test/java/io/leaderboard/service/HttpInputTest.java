package io.leaderboard.service;

import static io.leaderboard.service.Api.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Leaderboard;
import io.leaderboard.testkit.Fuzz;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocketHandshakeException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Bodies and parameters: the right answer, or a refusal in the envelope that changes nothing. */
class HttpInputTest {
    @AutoClose
    private static final Instance SERVICE = Instance.start(
            "leaderboard.boards.bodies.cached=false",
            "leaderboard.boards.ids.cached=false",
            "leaderboard.boards.pages.cached=false");

    private static final JsonMapper TREES = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .build();

    private final Api api = SERVICE.api();

    private static void assertRefused(HttpResponse<String> response, String... causes) {
        assertThat(response.statusCode()).as(response.body()).isIn(400, 404, 422);
        assertThat(json(response).get("code").intValue()).isEqualTo(response.statusCode());
        assertThat(json(response).get("msg").stringValue()).containsAnyOf(causes);
    }

    private HttpResponse<String> post(byte[] body) {
        return api.send(api.update("").POST(HttpRequest.BodyPublishers.ofByteArray(body)));
    }

    @Test
    void aChangedBodyAddsWhatItSaysOrNothing() {
        Leaderboard board = SERVICE.context().getBean(Boards.class).named("bodies");
        byte[] good = "{\"bizId\":\"ann 安\",\"actionType\":\"LIKE\",\"rankKey\":\"bodies\",\"scoreDelta\":25}"
                .getBytes(UTF_8);
        Set<Integer> codes = new HashSet<>();
        Fuzz.run(200, fuzz -> {
            byte[] body = fuzz.garble(good);
            HttpResponse<String> response = post(body);
            codes.add(response.statusCode());
            if (response.statusCode() == 200) {
                JsonNode sent = TREES.readTree(new String(body, UTF_8).replaceFirst("^\uFEFF", ""));
                String member = sent.get("bizId").stringValue();
                assertThat(board.entry(member).orElseThrow().score().decimalValue())
                        .isEqualByComparingTo(sent.get("scoreDelta").decimalValue());
                board.remove(member);
            } else {
                assertRefused(
                        response, "JSON", "field", "bizId", "actionType", "rankKey", "scoreDelta", "decimal", "RANGE");
            }
            assertThat(board.size()).isZero();
        });
        assertThat(codes).contains(200, 400, 404, 422);
    }

    @Test
    void anOddIdIsFoundAgainOrRefusedWithTheRule() {
        Fuzz.run(40, fuzz -> {
            String id = fuzz.text();
            HttpResponse<String> written = post(TREES.writeValueAsBytes(
                    Map.of("bizId", id, "actionType", "LIKE", "rankKey", "ids", "scoreDelta", 1)));
            if (Fuzz.isId(id)) {
                JsonNode found = json(api.get("list?rankKey=ids&bizId=" + URLEncoder.encode(id, UTF_8)))
                        .get("data");
                assertThat(found.get("rankList").get(0).get("bizId").stringValue())
                        .isEqualTo(id);
                assertThat(found.get("myRank").intValue()).isEqualTo(1);
                SERVICE.context().getBean(Boards.class).named("ids").remove(id);
            } else {
                assertRefused(written, "not empty", "256 bytes", "surrogate");
            }
            assertRefused(
                    post(TREES.writeValueAsBytes(Map.of("bizId", "ann", "actionType", "LIKE", "rankKey", id))),
                    "rankKey");
        });
    }

    @Test
    void aPageNumberIsPlainDigits() {
        IntStream.rangeClosed(1, 20).forEach(rank -> api.add("pages", "m" + rank, -rank));
        List<String> known =
                List.of("0x1", "#1", "1 2", "+1", "1.0", "1,2", "١", "", "010", "2147483647", "2147483648");
        Fuzz.run(60, fuzz -> {
            String page = fuzz.below(2) == 0 ? fuzz.oneOf(known) : fuzz.garble("12");
            HttpResponse<String> response = api.get("list?rankKey=pages&size=1&page=" + URLEncoder.encode(page, UTF_8));
            long number = page.matches("[0-9]{1,10}") ? Long.parseLong(page) : 0;
            if (number >= 1 && number <= Integer.MAX_VALUE) {
                assertThat(json(response).findValuesAsString("bizId"))
                        .isEqualTo(number <= 20 ? List.of("m" + number) : List.of());
            } else {
                assertRefused(response, "page");
            }
        });
    }

    @ParameterizedTest
    @CsvSource({
        "list?rankKey=gifts&size=0x10, size",
        "list?rankKey=gifts&page=1&page=2, page is given 2 times",
        "list?rankKey=gifts&bizId=a&bizId=b, bizId is given 2 times",
        "list?rankKey=gifts&rankKey=gifts, rankKey is given 2 times",
        "list?rankKey=gifts&bizId=%ED%A0%BD, UTF-8",
        "stream?rankKey=gifts&mode=page&mode=diff, mode is given 2 times",
        "stream?rankKey=%C0%80, UTF-8"
    })
    void anAmbiguousQueryIsRefused(String path, String cause) {
        assertRefused(api.get(path), cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"rankKey=%FF", "rankKey=gifts&rankKey=ids", "mode=page"})
    void soIsAWebSockets(String query) {
        assertThatThrownBy(() -> api.socket(query))
                .cause()
                .isInstanceOfSatisfying(
                        WebSocketHandshakeException.class,
                        refusal ->
                                assertThat(refusal.getResponse().statusCode()).isEqualTo(400));
    }
}
