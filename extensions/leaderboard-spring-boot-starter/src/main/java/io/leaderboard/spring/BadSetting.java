package io.leaderboard.spring;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Stops the start, and names the property. */
final class BadSetting extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Has Boot print the message in the place of a stack trace. */
    static final class Analyzer extends AbstractFailureAnalyzer<BadSetting> {
        @Override
        protected FailureAnalysis analyze(Throwable root, BadSetting cause) {
            return new FailureAnalysis(cause.getMessage(), "Correct " + cause.property + ".", cause);
        }
    }

    private final String property;

    BadSetting(String property, String why, @Nullable Throwable cause) {
        super(property + ": " + why, cause);
        this.property = property;
    }
}
