package io.leaderboard.mvc;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.http.converter.json.JacksonJsonHttpMessageConverter;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;
import tools.jackson.databind.json.JsonMapper;

/** It has a package of its own, so that the service does not find the controller. */
@Tag("slow")
class ResultsInControllersTest {
    private record Expected(String path, String field, String value) {}

    private static final List<Expected> EXPECTED = List.of(
            new Expected("cached", "/entries/0/details/name", "Ann"),
            new Expected("mirrored", "/ownEntry/details/name", "Ann"),
            new Expected("entry", "/achievedAt", "2025-06-02T10:00:00Z"),
            new Expected("score", "/0", "9223372036854775807"),
            new Expected("submit", "/outcome", "APPLIED"),
            new Expected("ranked", "/ahead/details/name", "Ann"),
            new Expected("log", "/0/values/0", "9223372036854775807"),
            new Expected("period", "/start", "2025-06-02T00:00:00Z"),
            new Expected("places", "/0/entry/details/name", "Ann"),
            new Expected("tops", "/0/period/id", "2025-06-01"),
            new Expected("erasure", "/isComplete", "true"),
            new Expected("progress", "/skipped", "0"),
            new Expected("cohort", "/ranking/entries/0/details/name", "Ann"),
            new Expected("action", "/drops/0/reason", "UNKNOWN_TYPE"),
            new Expected("suspects", "/0/member", "ann"),
            new Expected("cache", "/breakerState", "CLOSED"),
            new Expected("mirror", "/isLoaded", "true"),
            new Expected("difference", "/changes/0/after/details/name", "Ann"));

    @EnableAutoConfiguration
    static class Application {}

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void everyKindOfResultIsAResponse(int jackson) throws Exception {
        try (ConfigurableApplicationContext context = SpringApplication.run(
                new Class<?>[] {Application.class, Results.class},
                new String[] {"--server.port=0", "--leaderboard.store=memory"})) {
            if (jackson == 2) {
                useJackson2(context.getBean(RequestMappingHandlerAdapter.class));
            }
            String home = "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port") + "/";
            HttpClient http = HttpClient.newHttpClient();

            for (Expected expected : EXPECTED) {
                HttpResponse<String> response = http.send(
                        HttpRequest.newBuilder(URI.create(home + expected.path()))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());

                assertThat(response.statusCode()).as(expected.path()).isEqualTo(200);
                assertThat(JsonMapper.shared()
                                .readTree(response.body())
                                .at(expected.field())
                                .asString())
                        .as(response.body())
                        .isEqualTo(expected.value());
            }
        }
    }

    /** This is the converter of Spring Boot 3. */
    @SuppressWarnings("removal")
    private static void useJackson2(RequestMappingHandlerAdapter adapter) {
        assertThat(adapter.getMessageConverters().removeIf(JacksonJsonHttpMessageConverter.class::isInstance))
                .isTrue();
        adapter.getMessageConverters()
                .add(new org.springframework.http.converter.json.MappingJackson2HttpMessageConverter());
    }
}
