/** Spring Boot auto-configuration: boards declared under {@code leaderboard.boards} become beans. */
@NullMarked
package io.leaderboard.spring;

import org.jspecify.annotations.NullMarked;
