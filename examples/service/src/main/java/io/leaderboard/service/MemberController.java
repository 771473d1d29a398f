package io.leaderboard.service;

import static java.util.Objects.requireNonNull;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardException;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import jakarta.servlet.http.HttpServletRequest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** One member with its neighbours, and the list of boards, for the live page. */
@RestController
final class MemberController {
    private final Boards boards;

    MemberController(Boards boards) {
        this.boards = boards;
    }

    @GetMapping("/api/rank/v1/member")
    ResponseEntity<Envelope> member(HttpServletRequest request) {
        Query query = new Query(request);
        Leaderboard board = boards.named(query.required("rankKey"));
        String member = query.required("bizId");
        // This comes first because it fails during an outage, when a page would be served from an old snapshot.
        Optional<RankEntry> estimated = board.entry(member);
        RankPage around = board.around(member, 1, 1);
        Map<Boolean, List<RankEntry>> byOwner = around.entries().stream()
                .collect(Collectors.partitioningBy(entry -> entry.member().equals(member)));
        Optional<RankEntry> own =
                requireNonNull(byOwner.get(true)).stream().findAny().or(() -> estimated);
        Map<String, @Nullable Object> data = new LinkedHashMap<>();
        data.put("entry", own.map(entry -> Names.rows(List.of(entry)).get(0)).orElse(null));
        data.put("rankMargin", own.map(RankEntry::rankMargin).orElse(0L));
        data.put("neighbours", Names.rows(requireNonNull(byOwner.get(false))));
        data.put("total", around.total());
        return answer(data);
    }

    @GetMapping("/api/rank/v1/boards")
    ResponseEntity<Envelope> boards() {
        return answer(boards.byName().values().stream()
                .filter(MemberController::exists)
                .map(Leaderboard::name)
                .sorted()
                .toList());
    }

    private static boolean exists(Leaderboard board) {
        try {
            board.size();
            return true;
        } catch (LeaderboardException e) {
            return !(e instanceof BoardDeletedException);
        }
    }

    private static ResponseEntity<Envelope> answer(Object data) {
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_JSON)
                .cacheControl(CacheControl.noCache())
                .body(Envelope.success(data));
    }
}
