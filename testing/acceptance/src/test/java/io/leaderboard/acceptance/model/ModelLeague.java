package io.leaderboard.acceptance.model;

import io.leaderboard.league.LeagueBuilder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A league in lists and maps. Each period has the rules that it is begun with. */
final class ModelLeague {
    record Rules(List<String> tiers, int size, List<Integer> up, List<Integer> down, long minimum, int version) {
        LeagueBuilder applyTo(LeagueBuilder builder) {
            builder.tiers(tiers.toArray(String[]::new))
                    .cohortSize(size)
                    .minimumScore(minimum)
                    .rulesVersion(version);
            for (int tier = 0; tier < tiers.size(); tier++) {
                builder.promote(tiers.get(tier), up.get(tier)).demote(tiers.get(tier), down.get(tier));
            }
            return builder;
        }
    }

    enum Kind {
        ADD,
        SET,
        CLEAR
    }

    record Event(String id, Kind kind, long points, String metadata, int time) {}

    private record Row(String member, long score, String metadata, int time) {}

    final Set<String> suspended = new HashSet<>();
    private final Map<String, Integer> tiers = new HashMap<>();
    private final Map<String, Integer> setForNext = new HashMap<>();
    private final Map<String, List<Event>> events = new HashMap<>();
    // By tier, in the order of joining. An erased member leaves an empty id.
    private final List<List<String>> seats = new ArrayList<>();
    private Rules rules;
    private String period = "";

    ModelLeague(Rules first) {
        rules = first;
    }

    void begin(String id, Rules own) {
        period = id;
        rules = own;
        own.tiers.forEach(tier -> seats.add(new ArrayList<>()));
    }

    /** Moves the members, and returns the cohorts that handlers get. */
    List<String> end() {
        List<String> cohorts = new ArrayList<>();
        for (int tier = 0; tier < seats.size(); tier++) {
            for (int cohort = 0; cohort * rules.size < seats.get(tier).size(); cohort++) {
                List<Row> rows = rows(tier, cohort);
                for (int place = 0; place < rows.size(); place++) {
                    tiers.put(rows.get(place).member, tier + step(tier, rows, place));
                }
                if (!rows.isEmpty()) {
                    cohorts.add(text(tier, cohort));
                }
            }
        }
        tiers.putAll(setForNext);
        setForNext.clear();
        events.clear();
        seats.clear();
        return cohorts;
    }

    void add(String member, Event event) {
        if (event.kind != Kind.CLEAR && !isSeated(member)) {
            seats.get(tierOf(member)).add(member);
        }
        eventsOf(member).add(event);
    }

    List<Event> eventsOf(String member) {
        return events.computeIfAbsent(member, any -> new ArrayList<>());
    }

    void setTier(String member, int tier) {
        (isSeated(member) ? setForNext : tiers).put(member, tier);
    }

    void erase(String member) {
        Stream.of(tiers, setForNext, events).forEach(map -> map.remove(member));
        suspended.remove(member);
        seats.forEach(tier -> tier.replaceAll(seated -> seated.equals(member) ? "" : seated));
    }

    int tierOf(String member) {
        return tiers.getOrDefault(member, 0);
    }

    boolean isRanked(String member) {
        return rowOf(member) != null;
    }

    Optional<String> cohortOf(String member) {
        int tier = tierOf(member);
        return isSeated(member)
                ? Optional.of(text(tier, seats.get(tier).indexOf(member) / rules.size))
                : Optional.empty();
    }

    private boolean isSeated(String member) {
        return seats.stream().anyMatch(tier -> tier.contains(member));
    }

    private @Nullable Row rowOf(String member) {
        Row row = null;
        for (Event event : suspended.contains(member) ? List.<Event>of() : eventsOf(member)) {
            long score = event.points + (event.kind == Kind.ADD && row != null ? row.score : 0);
            if (event.kind == Kind.CLEAR) {
                row = null;
            } else if (row == null) {
                row = new Row(member, score, event.metadata, event.time);
            } else {
                row = new Row(
                        member,
                        score,
                        event.metadata.isEmpty() ? row.metadata : event.metadata,
                        score == row.score ? row.time : event.time);
            }
        }
        return row;
    }

    private List<Row> rows(int tier, int cohort) {
        return seats.get(tier).stream()
                .skip((long) cohort * rules.size)
                .limit(rules.size)
                .flatMap(member -> Stream.ofNullable(rowOf(member)))
                .sorted(Comparator.comparingLong(Row::score).reversed().thenComparingInt(Row::time))
                .toList();
    }

    private int step(int tier, List<Row> rows, int place) {
        if (tier < rules.tiers.size() - 1 && place * rules.size < rows.size() * rules.up.get(tier)) {
            return rows.get(place).score >= rules.minimum ? 1 : 0;
        }
        return tier > 0 && (rows.size() - place) * rules.size <= rows.size() * rules.down.get(tier) ? -1 : 0;
    }

    private String text(int tier, int cohort) {
        List<Row> rows = rows(tier, cohort);
        return period + "/" + rules.tiers.get(tier) + "/" + (cohort + 1)
                + IntStream.range(0, rows.size())
                        .mapToObj(place ->
                                " " + rows.get(place).member + "=" + rows.get(place).score + rows.get(place).metadata
                                        + List.of("v", "", "^").get(step(tier, rows, place) + 1))
                        .collect(Collectors.joining());
    }
}
