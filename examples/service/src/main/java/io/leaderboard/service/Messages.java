package io.leaderboard.service;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.leaderboard.Degradation;
import io.leaderboard.Freshness;
import io.leaderboard.watch.Change;
import io.leaderboard.watch.TopDifference;
import io.leaderboard.watch.TopPage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Writes one board's live messages. Clients that keep up get the same text, so the latest of each kind is kept. */
final class Messages {
    static final String PING = "{\"type\":\"ping\"}";

    record Page(
            String type,
            long seq,
            long total,
            Freshness freshness,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) Set<Degradation> degradations,
            Instant asOf,
            List<Names.Row> rankList) {}

    record Diff(
            String type,
            long seq,
            long since,
            long total,
            Freshness freshness,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) Set<Degradation> degradations,
            Instant asOf,
            int size,
            List<Changed> changes) {}

    record Changed(String bizId, List<String> what, int index, Names.@Nullable Row entry) {}

    private @Nullable TopPage lastPage;
    private String pageText = "";
    private @Nullable TopDifference lastDifference;
    private String differenceText = "";

    synchronized String whole(TopPage page) {
        if (!page.equals(lastPage)) {
            pageText = JsonMapper.shared()
                    .writeValueAsString(new Page(
                            "page",
                            page.sequence(),
                            page.total(),
                            page.freshness(),
                            page.degradations(),
                            page.asOf(),
                            Names.rows(page.entries())));
            lastPage = page;
        }
        return pageText;
    }

    /** A connection's first message is a whole page. */
    synchronized String difference(TopDifference difference) {
        TopPage page = difference.page();
        if (difference.since() == 0) {
            return whole(page);
        }
        if (!difference.equals(lastDifference)) {
            List<Names.Row> rows = Names.rows(page.entries());
            List<Changed> changes = difference.changes().stream()
                    .map(change -> new Changed(
                            change.member(),
                            what(change),
                            change.index(),
                            change.left() ? null : rows.get(change.index())))
                    .toList();
            differenceText = JsonMapper.shared()
                    .writeValueAsString(new Diff(
                            "diff",
                            page.sequence(),
                            difference.since(),
                            page.total(),
                            page.freshness(),
                            page.degradations(),
                            page.asOf(),
                            rows.size(),
                            changes));
            lastDifference = difference;
        }
        return differenceText;
    }

    private static List<String> what(Change change) {
        if (change.entered() || change.left()) {
            return List.of(change.entered() ? "entered" : "left");
        }
        List<String> what = new ArrayList<>();
        if (change.moved()) {
            what.add("moved");
        }
        if (change.scoreChanged()) {
            what.add("scoreChanged");
        }
        return what;
    }
}
