/** The library against its peers, side by side under JMH. {@code Rows} is the table. */
@NullMarked
package io.leaderboard.bench.ratios;

import org.jspecify.annotations.NullMarked;
