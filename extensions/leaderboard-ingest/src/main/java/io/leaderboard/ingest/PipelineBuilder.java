package io.leaderboard.ingest;

import static java.util.Objects.requireNonNull;

import io.leaderboard.Leaderboard;
import io.leaderboard.ingest.internal.Boards;
import io.leaderboard.ingest.internal.Engine;
import io.leaderboard.ingest.internal.Limiter;
import io.leaderboard.ingest.internal.LiveRules;
import io.leaderboard.ingest.internal.Reporter;
import io.leaderboard.ingest.internal.RuleBook;
import io.leaderboard.ingest.internal.RuleParser;
import io.leaderboard.ingest.internal.Scorer;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.value.Limits;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Defines a {@link Pipeline}. Not thread-safe. Rules from code, text and a file all apply. */
public final class PipelineBuilder {
    private final Map<String, Leaderboard> boards = new LinkedHashMap<>();
    private final List<ActionFilter> filters = new ArrayList<>();
    private final List<RateLimit> limits = new ArrayList<>();
    private RuleBook rules = RuleBook.EMPTY;
    private @Nullable Path file;
    private Duration reloadInterval = Duration.ofSeconds(1);
    private Function<String, BigDecimal> weight = actor -> BigDecimal.ONE;
    private RoundingMode rounding = RoundingMode.HALF_UP;
    private PipelineListener listener = new PipelineListener() {};

    PipelineBuilder(List<Leaderboard> given) {
        Limits.checkRange("the number of boards", given.size(), 1, Integer.MAX_VALUE);
        Backend store = BoardHandle.behind(given.get(0)).board().backend();
        for (Leaderboard board : given) {
            Board settings = BoardHandle.behind(board).board();
            if (board.partitionName().isPresent()) {
                throw new IllegalArgumentException(
                        board + " is a partition; give its board, and let the rules choose the partition");
            }
            if (!settings.backend().equals(store)) {
                throw new IllegalArgumentException(
                        "a pipeline's boards must share a store, but '" + board.name() + "' is in another");
            }
            Limits.checkRange(
                    "the number of columns of '" + board.name() + "'",
                    settings.definition().orders().size(),
                    1,
                    1);
            if (boards.put(board.name(), board) != null) {
                throw new IllegalArgumentException("board '" + board.name() + "' is given twice");
            }
        }
    }

    /** Adds a rule for a type of action. */
    public PipelineBuilder rule(String type, Rule rule) {
        rules = rules.plus(new RuleBook(Map.of(Limits.checkText("an action's type", type), List.of(rule)), Map.of()));
        return this;
    }

    /**
     * Adds rules in the language of the {@link #ruleFile}.
     *
     * @throws IllegalArgumentException naming the line and the cause
     */
    public PipelineBuilder rules(String text) {
        rules = RuleParser.parse(text, boards.keySet(), rules);
        return this;
    }

    /**
     * Sets a UTF-8 file of rules, which is reloaded when it changes. A broken version leaves the earlier rules in force.
     *
     * <pre>
     * hot = LIKE * 2 + FAVOURITE * 3             # points for each unit of the action's amount
     * gifts[room] = DIAMOND - REFUND             # in the partition that the attribute "room" names
     * hot[city, topic] as local = LIKE           # in a partition such as "local:Oslo:food"
     * givers for actor = DIAMOND - REFUND
     * ignore VIEW, SCROLL
     * </pre>
     *
     * <p>Rules that partition one board by different attributes need different names, also if one of them comes from {@link
     * #rules}. One may go without a name. {@link Points#partitionName} gives the partitions' names.
     *
     * <p>The file may have up to 1 MiB, and 20,000 terms and ignored types. If writing it may pause for longer than
     * {@code reloadEvery}, write a temporary file and rename it. An action is dropped if its value spells another rule's partition,
     * such as the category {@code region:7}. If all rules have names, that cannot happen. The pipeline cannot check the partitions of
     * rules in Java.
     */
    public PipelineBuilder ruleFile(Path file) {
        this.file = requireNonNull(file, "file");
        return this;
    }

    /**
     * Sets how often the rule file is read, from 10 ms to a day. The default is a second. A change takes effect when two
     * readings agree, so that a file which is being saved is passed over.
     */
    public PipelineBuilder reloadEvery(Duration interval) {
        reloadInterval = Limits.checkRange("reloadEvery", interval, Duration.ofMillis(10), Duration.ofDays(1));
        return this;
    }

    /** Adds a filter. Filters run first, in the order added. */
    public PipelineBuilder filter(ActionFilter filter) {
        filters.add(requireNonNull(filter, "filter"));
        return this;
    }

    /** Adds a rate limit. Pipelines with the same boards and an equal limit share its counts. */
    public PipelineBuilder rateLimit(RateLimit limit) {
        limits.add(requireNonNull(limit, "limit"));
        return this;
    }

    /** Sets the factor, 0 or more, by which an actor's points are multiplied. It is asked for every action. The default is 1. */
    public PipelineBuilder riskWeight(Function<String, BigDecimal> weightOfActor) {
        weight = requireNonNull(weightOfActor, "weightOfActor");
        return this;
    }

    /**
     * Sets how weighted points are rounded to a board's decimals, once for each action. The default is {@link
     * RoundingMode#HALF_UP}, under which a refund takes back exactly what was given.
     */
    public PipelineBuilder rounding(RoundingMode rounding) {
        this.rounding = requireNonNull(rounding, "rounding");
        return this;
    }

    /** Sets the listener. By default there is none. */
    public PipelineBuilder listener(PipelineListener listener) {
        this.listener = requireNonNull(listener, "listener");
        return this;
    }

    /**
     * Returns the pipeline.
     *
     * @throws IllegalArgumentException if there are no rules, or the rule file is missing or broken
     */
    public Pipeline build() {
        if (file == null && rules.byType().isEmpty()) {
            throw new IllegalArgumentException("a pipeline needs rules: call rule, rules or ruleFile");
        }
        Boards targets = new Boards(Map.copyOf(boards));
        LiveRules live = new LiveRules(rules, targets.names(), listener);
        if (file != null) {
            live.watch(file, reloadInterval, targets.backend());
        }
        List<Limiter> limiters =
                limits.stream().map(limit -> new Limiter(limit, targets)).toList();
        return new Engine(
                targets,
                List.copyOf(filters),
                limiters,
                live,
                new Scorer(targets, weight, rounding),
                new Reporter(listener));
    }
}
