package io.leaderboard.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.Leaderboard;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.util.DigestUtils;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
final class ListController {
    private static final int MAX_SIZE = 1_000;

    private final Boards boards;

    ListController(Boards boards) {
        this.boards = boards;
    }

    @GetMapping("/api/rank/v1/list")
    ResponseEntity<Envelope> list(HttpServletRequest request) {
        Query query = new Query(request);
        Leaderboard board = boards.named(query.required("rankKey"));
        int page = query.count("page", 1, Integer.MAX_VALUE);
        int size = query.count("size", 20, MAX_SIZE);
        String bizId = query.optional("bizId");
        String member = bizId == null || bizId.isEmpty() ? null : bizId;
        RankPage found = member == null ? board.page(page, size) : board.page(page, size, member);

        Map<String, @Nullable Object> data = new LinkedHashMap<>();
        data.put("rankList", Names.rows(found.entries()));
        if (member != null) {
            data.put("myRank", found.ownEntry().map(RankEntry::rank).orElse(null));
            found.ownEntry()
                    .filter(own -> own.rankMargin() > 0)
                    .ifPresent(own -> data.put("myRankMargin", own.rankMargin()));
        }
        data.put("total", found.total());
        data.put("freshness", found.freshness());
        data.put("degradations", new TreeSet<>(found.degradations()));
        // Weak, and taken before the age goes in: a page that is only older is the same page.
        String tag = DigestUtils.md5DigestAsHex(Envelope.success(data).json().getBytes(UTF_8));
        data.put("asOf", found.asOf());
        data.put(
                "ageMillis",
                Math.max(0, Duration.between(found.asOf(), Instant.now()).toMillis()));
        return ResponseEntity.ok()
                .eTag("W/\"" + tag + "\"")
                .contentType(MediaType.APPLICATION_JSON)
                .cacheControl(CacheControl.noCache())
                .body(Envelope.success(data));
    }
}
