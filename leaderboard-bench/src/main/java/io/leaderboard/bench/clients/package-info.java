/** The library and its hand-written peers, behind one interface. */
@NullMarked
package io.leaderboard.bench.clients;

import org.jspecify.annotations.NullMarked;
