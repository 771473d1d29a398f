/** An HTTP service for leaderboards, with live updates and a page. */
@NullMarked
package io.leaderboard.service;

import org.jspecify.annotations.NullMarked;
