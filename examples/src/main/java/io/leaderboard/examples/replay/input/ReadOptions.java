package io.leaderboard.examples.replay.input;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How the user wants a file to be read. A value may have at most {@code decimals} decimals. */
public record ReadOptions(
        ColumnNames names, int decimals, @Nullable Locale locale, boolean skipBadRows) {}
