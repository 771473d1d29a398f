package io.leaderboard.service;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.leaderboard.RankEntry;
import io.leaderboard.cache.DetailsSource;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Gives members their names. In production, {@link #detailsOf} asks your own user or content service. */
@Component
final class Names implements DetailsSource {
    private static final String NAME = "name";

    /** An entry as clients see it. */
    record Row(
            String bizId,
            String name,
            BigDecimal score,
            long rank,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) String metadata) {}

    private final Map<String, String> names = new HashMap<>();

    Names(RankProperties properties) {
        if (properties.simulate()) {
            names.putAll(Simulator.names());
        }
        names.putAll(properties.names());
    }

    @Override
    public Map<String, Map<String, String>> detailsOf(List<String> members) {
        return members.stream().collect(Collectors.toMap(id -> id, id -> Map.of(NAME, names.getOrDefault(id, id))));
    }

    /** The library has looked the names up. If that has failed, the id stands in. */
    static List<Row> rows(List<RankEntry> entries) {
        return entries.stream()
                .map(entry -> new Row(
                        entry.member(),
                        entry.details().getOrDefault(NAME, entry.member()),
                        entry.score().decimalValue(),
                        entry.rank(),
                        entry.metadata().orElse("")))
                .toList();
    }
}
