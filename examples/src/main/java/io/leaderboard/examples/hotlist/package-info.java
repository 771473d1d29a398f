/** A hot list of posts over the last 24 hours, with weights and fraud checks. */
@NullMarked
package io.leaderboard.examples.hotlist;

import org.jspecify.annotations.NullMarked;
