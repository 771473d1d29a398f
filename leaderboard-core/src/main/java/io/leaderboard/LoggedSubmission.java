package io.leaderboard;

import com.fasterxml.jackson.annotation.JsonValue;
import io.leaderboard.internal.value.JsonShape;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** An entry in a member's {@link Leaderboard#submissions log}: a write that the board has accepted. Immutable. */
public interface LoggedSubmission {
    /** The call that made an entry. */
    enum Kind {
        /** A submission. */
        SUBMIT,
        /** A correction, or an import. */
        SET,
        /** A removal. It has no values. */
        REMOVE
    }

    /** Returns the submission's event id, or the random id that it got in the log. */
    String id();

    /** Returns the call that made the entry. */
    Kind kind();

    /** Returns one value for each column, with the board's decimals. */
    List<BigDecimal> values();

    /** Returns the submission's time. */
    Instant time();

    /** Returns when the board took the write, to the millisecond. */
    Instant receivedAt();

    /** Returns the submission's metadata, if it had any. */
    Optional<String> metadata();

    /** Returns whether it has been {@link Leaderboard#revoke revoked}. */
    boolean revoked();

    @JsonValue
    private Object json() {
        return new JsonShape()
                .with("id", id())
                .with("kind", kind())
                .with("values", values())
                .with("time", time())
                .with("receivedAt", receivedAt())
                .with("metadata", metadata())
                .with("revoked", revoked())
                .toMap();
    }
}
