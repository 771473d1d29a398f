package io.leaderboard.internal.memory;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.spi.TableRow;
import java.util.Map;

/** Everything that one member has in a table. Only a window has steps. */
record MemoryRow(Position position, Map<Long, TableRow.Sum> steps) {}
