/** What is read off the machine and the server, and how it is written down. */
@NullMarked
package io.leaderboard.bench.report;

import org.jspecify.annotations.NullMarked;
