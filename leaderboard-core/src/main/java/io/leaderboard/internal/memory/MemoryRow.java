package io.leaderboard.internal.memory;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.spi.TableRow;
import java.util.List;

/** Everything that one member has in a table. Only a window has steps, oldest first. */
record MemoryRow(Position position, List<TableRow.Step> steps) {}
