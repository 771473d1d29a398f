/** Shared by the library's own modules. Not API: anything here or below can change in any release. */
@NullMarked
package io.leaderboard.internal;

import org.jspecify.annotations.NullMarked;
