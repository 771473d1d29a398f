package io.leaderboard.cache;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.Submission;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Metadata and decaying scores in snapshots, which a second cache takes from their stored form. */
class GameSnapshotTest extends Fixture {
    @Test
    void aSharedSnapshotHasMetadataBesideDetails() {
        Leaderboard board = define("laps").keepMetadata().build(store);
        board.submit(Submission.of("ann", 2).metadata("\"red\" car"));
        board.submit("bob", 1);
        DetailsSource names = members -> Map.of("ann", Map.of("name", "Ann"), "bob", Map.of("name", "Bob"));
        shared().details(names).build().wrap(board).top(2);
        SnapshotCache second = shared().details(names).build();

        assertThat(second.wrap(board).top(2).entries())
                .extracting(entry -> entry.metadata().orElse("none") + " " + entry.details())
                .containsExactly("\"red\" car {name=Ann}", "none {name=Bob}");
        assertThat(second.stats().rebuilds()).isZero();
    }

    @Test
    void aSnapshotShowsDecayingScoresAsTheyWereWhenItWasTaken() {
        Leaderboard board = define("hot").halfLife(ofSeconds(2)).decimals(2).build(store);
        board.submit("ann", 80);
        Leaderboard first = shared().build().wrap(board);
        Leaderboard versioned = local().checkVersionEvery(ofSeconds(1)).build().wrap(board);
        first.top(1);
        versioned.top(1);

        clock.advance(ofSeconds(2));

        assertThat(shared().build().wrap(board).top(1).entries()).hasToString("[#1 ann 80.00]");
        assertThat(versioned.top(1).entries()).hasToString("[#1 ann 40.00]");
        assertThat(first.page(1, 1, "ann").entries()).hasToString("[#1 ann 40.00]");
    }
}
