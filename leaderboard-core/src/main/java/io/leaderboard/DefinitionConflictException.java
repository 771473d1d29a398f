package io.leaderboard;

/** A board of that name is stored with other settings, or in a format that this version does not know. */
public final class DefinitionConflictException extends LeaderboardException {
    private static final long serialVersionUID = 1;

    /** Creates the failure with a message that names the difference. */
    public DefinitionConflictException(String message) {
        super(message);
    }
}
