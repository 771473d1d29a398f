/** What an {@link io.leaderboard.archive.Archive} stores. Only those who write one need this package. */
@NullMarked
package io.leaderboard.archive.spi;

import org.jspecify.annotations.NullMarked;
