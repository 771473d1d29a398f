/** Copying periods into archives and reading them there. No part of the API. */
@NullMarked
package io.leaderboard.internal.archive;

import org.jspecify.annotations.NullMarked;
