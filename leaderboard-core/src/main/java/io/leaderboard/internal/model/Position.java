package io.leaderboard.internal.model;

/**
 * A place in a board's order: the {@link ScoreCodec}'s fixed-width key, then the member's id in UTF-8. A boundary
 * between scores has no id. Only the codec compares positions.
 *
 * @param onlyZeros whether only zeros were added to this sum, so that any other event replaces its time. Only a look-up
 *     sets it, and it does not affect the order
 * @param metadata the entry's metadata, or an empty string. It does not affect the order either
 */
public record Position(byte[] bytes, boolean onlyZeros, String metadata) {
    public Position(byte[] bytes) {
        this(bytes, false, "");
    }

    public Position withMetadata(String text) {
        return text.equals(metadata) ? this : new Position(bytes, onlyZeros, text);
    }
}
