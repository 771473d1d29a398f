package io.leaderboard.spi;

import java.util.List;

/** The positions of looked-up members, in any order, and the {@link Slice#edition() edition} that they are from. */
public record Found(List<Position> positions, long edition) {}
