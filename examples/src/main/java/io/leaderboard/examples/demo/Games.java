package io.leaderboard.examples.demo;

import io.leaderboard.Submission;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Generates players and their games, the same on every run. */
final class Games {
    private static final List<String> ADJECTIVES =
            List.of("amber", "brave", "calm", "dizzy", "eager", "fuzzy", "grand", "happy", "icy", "jolly");
    private static final List<String> ANIMALS =
            List.of("otter", "lynx", "heron", "gecko", "panda", "tapir", "wren", "yak", "koala", "moth");
    private static final int PLAYERS = 1_000;
    private static final int GAMES_EACH = 5;
    private static final Instant DAY = Instant.parse("2024-06-01T00:00:00Z");

    private Games() {}

    static String player(int number) {
        return ADJECTIVES.get(number % 10) + "-" + ANIMALS.get(number / 10 % 10) + "-" + number / 100;
    }

    /** Points come in tens, so that ties are common. The games are not in time order, and need not be. */
    static List<Submission> ofOneDay() {
        Random random = new Random(1);
        List<Submission> games = new ArrayList<>();
        for (int game = 0; game < PLAYERS * GAMES_EACH; game++) {
            games.add(Submission.of(player(game % PLAYERS), 10L * (1 + random.nextInt(10)))
                    .at(DAY.plusSeconds(random.nextInt(86_400))));
        }
        return games;
    }
}
