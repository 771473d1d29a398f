package io.leaderboard.service;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardException;
import io.leaderboard.Submission;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;

/** Sends made-up gifts from made-up viewers, a few of whom give far more than the rest. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnBooleanProperty("rank.simulate")
@EnableScheduling
final class Simulator {
    private static final Logger LOG = LoggerFactory.getLogger(Simulator.class);
    private static final List<String> MOODS = List.of(
            "Amber",
            "Brave",
            "Cosmic",
            "Dapper",
            "Electric",
            "Frosty",
            "Golden",
            "Humble",
            "Indigo",
            "Jolly",
            "Keen",
            "Lucky",
            "Misty",
            "Nimble",
            "Quiet",
            "Rusty",
            "Sleepy");
    private static final List<String> ANIMALS = List.of(
            "Otter", "Panda", "Heron", "Lynx", "Koala", "Gecko", "Badger", "Falcon", "Walrus", "Moth", "Yak", "Newt",
            "Puffin");
    private static final int[] PRICES = {1, 1, 1, 5, 5, 10, 10, 20, 52, 99, 188, 520};
    private static final int VIEWERS = MOODS.size() * ANIMALS.size();

    private final Leaderboard gifts;
    private final Random random = new Random();

    Simulator(Leaderboard gifts) {
        this.gifts = gifts;
    }

    static Map<String, String> names() {
        return IntStream.range(0, VIEWERS)
                .boxed()
                .collect(Collectors.toMap(
                        Simulator::id, i -> MOODS.get(i % MOODS.size()) + " " + ANIMALS.get(i % ANIMALS.size())));
    }

    @Scheduled(fixedDelay = 200)
    void give() {
        try {
            gifts.submitAll(Stream.generate(this::gift).limit(12).toList());
        } catch (LeaderboardException e) {
            LOG.debug("Gifts were not sent", e);
        }
    }

    private Submission gift() {
        int viewer = (int) (VIEWERS * Math.pow(random.nextDouble(), 1.8));
        return Submission.of(id(viewer), PRICES[random.nextInt(PRICES.length)]);
    }

    private static String id(int viewer) {
        return "viewer_" + (viewer + 1);
    }
}
