package io.leaderboard.examples.hotlist;

import io.leaderboard.ingest.Action;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Thirty generated hours on a site, with three kinds of fraud in the last. */
final class Traffic {
    private static final int HOURS = 30;
    private static final List<String> TYPES = List.of("LIKE", "LIKE", "LIKE", "FAVOURITE", "VIEW", "VIEW", "UNLIKE");

    private final Random random = new Random(1);
    private final List<Action> actions = new ArrayList<>();

    private Traffic() {}

    static List<Action> upTo(Instant now) {
        Traffic traffic = new Traffic();
        for (int hoursAgo = HOURS - 1; hoursAgo >= 0; hoursAgo--) {
            traffic.usualHour(now.minus(Duration.ofHours(hoursAgo)), hoursAgo >= 24);
        }
        traffic.fraud(now);
        return traffic.actions;
    }

    private void usualHour(Instant time, boolean yesterday) {
        for (int i = 0; i < 300; i++) {
            String post =
                    yesterday && i % 2 == 0 ? "yesterdays-hit" : "post-" + (int) Math.pow(40, random.nextDouble());
            int user = random.nextInt(250);
            Action action = add(TYPES.get(random.nextInt(TYPES.size())), post, "user-" + user, "192.0.2." + user, time);
            if (i % 50 == 0) {
                actions.add(action);
            }
        }
    }

    private void fraud(Instant now) {
        for (int i = 0; i < 1_000; i++) {
            add("LIKE", "click-farm", "farmer-" + i, "198.51.100.1", now);
            add("LIKE", "new-accounts", "new-" + i, "203.0.113." + i % 250, now);
            add("FAVOURITE", "bought-favourites", "hired-" + i, "203.0.113." + i % 250, now);
        }
        add("LIKE", "post-1", "post-1", "192.0.2.1", now);
        add("POKE", "post-1", "user-1", "192.0.2.1", now);
    }

    private Action add(String type, String post, String actor, String address, Instant time) {
        Action action = Action.of(type, post)
                .id("action-" + actions.size())
                .actor(actor)
                .at(time)
                .attribute("ip", address);
        actions.add(action);
        return action;
    }
}
