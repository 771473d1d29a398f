/** The limits, escaped forms and hashes of ids, names and times. */
@NullMarked
package io.leaderboard.internal.value;

import org.jspecify.annotations.NullMarked;
