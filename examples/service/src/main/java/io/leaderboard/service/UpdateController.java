package io.leaderboard.service;

import io.leaderboard.Leaderboard;
import io.leaderboard.Outcome;
import io.leaderboard.Score;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.ActionResult;
import io.leaderboard.ingest.Drop;
import io.leaderboard.ingest.Pipeline;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

@RestController
final class UpdateController {
    record Written(String bizId, Outcome outcome, @Nullable BigDecimal score) {}

    private final Boards boards;
    private final Token token;

    UpdateController(Boards boards, Token token) {
        this.boards = boards;
        this.token = token;
    }

    @PostMapping("/api/rank/v1/update")
    ResponseEntity<Envelope> update(
            @RequestHeader(HttpHeaders.AUTHORIZATION) @Nullable String authorization,
            @RequestHeader("Idempotency-Key") @Nullable String eventId,
            InputStream body)
            throws IOException {
        token.check(authorization);
        if (eventId != null && !eventId.matches("[ -~]{1,256}")) {
            throw Refusal.badRequest("Idempotency-Key must be 1 to 256 characters of printable ASCII");
        }
        Update update = Update.read(body);
        Leaderboard board = boards.named(update.rankKey());
        BigDecimal delta = update.scoreDelta();
        Written written = delta == null ? byRule(board, update, eventId) : add(board, update, delta, eventId);
        // Whatever the Accept header says: a write that has applied must not end in a 406.
        return ResponseEntity.ok().contentType(MediaType.APPLICATION_JSON).body(Envelope.success(written));
    }

    private static Written add(Leaderboard board, Update update, BigDecimal delta, @Nullable String eventId) {
        Submission submission = Submission.of(update.bizId(), delta).metadata(update.metadata());
        return written(board.submit(eventId == null ? submission : submission.id(eventId)));
    }

    private Written byRule(Leaderboard board, Update update, @Nullable String eventId) {
        Pipeline rules = boards.rulesOf(board)
                .orElseThrow(() -> Refusal.badRequest("'" + board.name() + "' has no rules, so scoreDelta is needed"));
        Action action = Action.of(update.actionType(), update.bizId()).attribute("metadata", update.metadata());
        ActionResult result = rules.submit(eventId == null ? action : action.id(eventId));
        if (!result.writes().isEmpty()) {
            return written(result.writes().get(0));
        }
        for (Drop drop : result.drops()) {
            if (drop.reason() != Drop.Reason.NO_POINTS) {
                boolean limited = drop.reason() == Drop.Reason.RATE_LIMITED;
                throw new Refusal(
                        limited ? HttpStatus.TOO_MANY_REQUESTS : HttpStatus.UNPROCESSABLE_CONTENT, drop.detail());
            }
        }
        return new Written(update.bizId(), Outcome.UNCHANGED, null);
    }

    private static Written written(SubmitResult result) {
        result.rejection().ifPresent(why -> {
            throw new Refusal(HttpStatus.UNPROCESSABLE_CONTENT, "the board rejected the update: " + why);
        });
        return new Written(
                result.member(),
                result.outcome(),
                result.score().map(Score::decimalValue).orElse(null));
    }
}
