package io.leaderboard.internal.mirror;

import static java.util.Objects.requireNonNull;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.read.Format;
import io.leaderboard.internal.engine.read.LiveReads;
import io.leaderboard.internal.engine.read.StoredSource;
import io.leaderboard.internal.mirror.ShardFollower.Question;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.internal.spi.ChangeFeed.Step;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.value.MemberHash;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads one edition of one period and follows its shards, in rounds of at most one call to each. Its methods block. */
final class TableFollower {
    /** Finding out why a shard is absent takes many calls, and the shards of a small partition are absent for good. */
    private static final long ABSENCE_EXPLAINED_EVERY = TimeUnit.MILLISECONDS.toNanos(250);

    private static final int FEW_MEMBERS = 2_000;
    private static final int MAX_WANTED = 2 * Demand.MAX_MEMBERS;

    /** What the store had of a period. The edition is negative if the shards disagree. */
    record Outline(long size, long edition) {
        /** The read also finishes a replacement that is half done, and moves a window on. */
        static CompletableFuture<Outline> read(ShardSet shardSet, Table table) {
            return LiveReads.of(shardSet, now -> table)
                    .run(reader -> reader.size()
                            .thenApply(size -> new Outline(size, ((StoredSource) reader.source()).edition())));
        }
    }

    final String name;
    final MirroredTable table;
    private final long edition;
    private final ShardSet shardSet;
    private final Runnable onReload;
    private final Pace pace = new Pace();
    private final SilentShards silent = new SilentShards();
    private final Map<ShardFollower, Long> editions = new HashMap<>();
    private List<ShardFollower> followers = List.of();
    private CompletableFuture<?> rolling = Futures.done();
    private long explainAt = System.nanoTime();
    private boolean hasOpenDemands;
    private boolean hasHeardFromStore;

    TableFollower(ShardSet shardSet, Table period, long edition, Runnable onReload) {
        this.shardSet = shardSet;
        this.edition = edition;
        this.onReload = onReload;
        name = period.name();
        table = new MirroredTable(
                Format.of(shardSet.board()), shardSet.board().definition().shown());
    }

    /** Returns the edition that is being followed, or a negative number if no shard exists or the shards disagree. */
    long edition() {
        if (edition >= 0) {
            return edition;
        }
        List<Long> seen = editions.values().stream().distinct().toList();
        return seen.size() == 1 ? seen.get(0) : edition;
    }

    boolean hasHeardFromStore() {
        return hasHeardFromStore;
    }

    /** Returns why some shard does not answer, or null if all do. */
    @Nullable
    LeaderboardException outage() {
        return silent.cause();
    }

    /** Returns how many members the shards last said they have. */
    long storedMembers() {
        return followers.stream().mapToLong(ShardFollower::size).sum();
    }

    boolean isLoading() {
        return followers.isEmpty() || followers.stream().anyMatch(ShardFollower::isLoading);
    }

    /** Returns whether what is left to load takes only a few rounds. */
    boolean isAboutToBeLoaded() {
        return Math.max(storedMembers(), table.index.size()) <= FEW_MEMBERS;
    }

    /** Returns a moment whose state, or a later one, the table has of every shard. Null until it has been loaded. */
    @Nullable
    Moment confirmed() {
        Moment earliest = null;
        for (ShardFollower follower : followers) {
            Moment own = follower.confirmed();
            if (own == null) {
                return null;
            }
            earliest = earliest == null ? own : earliest.earlier(own);
        }
        return earliest;
    }

    long nanosToWait() {
        return hasOpenDemands || answering().anyMatch(ShardFollower::hasUnreadNotes)
                ? 0
                : pace.nanosToWait(followers.isEmpty() || answering().anyMatch(ShardFollower::isLoading));
    }

    /**
     * Asks the shards that are due, and takes their answers.
     *
     * @return the demands that the table now meets, or null if it has been replaced or emptied and is of no further use
     */
    @Nullable
    List<Demand> round(Table period, List<Demand> demands, Moment began) {
        Map<ShardFollower, List<byte[]>> wanted = new HashMap<>();
        List<Demand> asked = new ArrayList<>();
        for (Demand demand : demands) {
            if (want(demand, wanted)) {
                asked.add(demand);
            }
        }
        Map<ShardFollower, Question> questions = questions(period, wanted);
        Map<ShardFollower, Optional<Answer<Step>>> answers = ask(period, questions, !demands.isEmpty());
        if (answers.entrySet().stream().anyMatch(answer -> isOtherEdition(answer.getKey(), answer.getValue()))) {
            return null;
        }
        hasHeardFromStore |= !answers.isEmpty();
        answers.forEach((follower, answer) ->
                follower.take(requireNonNull(questions.get(follower)), answer.orElse(null), began));
        if (answers.size() == followers.size() && storedMembers() == 0 && table.index.size() > 0) {
            return null;
        }
        if (rolling.isDone() && followers.stream().anyMatch(ShardFollower::isBehind)) {
            rolling = Outline.read(shardSet, period);
        }
        questions.keySet().retainAll(answers.keySet());
        asked.removeIf(demand -> answers.isEmpty() || !isMet(demand, questions));
        hasOpenDemands = asked.size() < demands.size()
                && outage() == null
                && followers.stream().noneMatch(ShardFollower::isBehind);
        return asked;
    }

    /** Notes the shards that a demand needs. One whose feed does not do is asked about the members. Returns false if it must wait. */
    private boolean want(Demand demand, Map<ShardFollower, List<byte[]>> wanted) {
        if (followers.isEmpty()
                || wanted.values().stream()
                        .anyMatch(ids -> ids.size() + demand.members().size() > MAX_WANTED)) {
            return false;
        }
        for (ShardFollower follower : demand.members().isEmpty() ? followers : List.<ShardFollower>of()) {
            wanted.computeIfAbsent(follower, any -> new ArrayList<>());
        }
        for (byte[] member : demand.members()) {
            ShardFollower home = homeOf(member);
            List<byte[]> ids = wanted.computeIfAbsent(home, any -> new ArrayList<>());
            if (home.isLoading() || home.hasUnreadNotes()) {
                ids.add(member);
            }
        }
        return true;
    }

    private boolean isMet(Demand demand, Map<ShardFollower, Question> answered) {
        if (demand.members().isEmpty()) {
            Moment confirmed = confirmed();
            return confirmed != null && confirmed.demand() >= demand.number();
        }
        return demand.members().stream().map(this::homeOf).allMatch(home -> {
            Question asked = answered.get(home);
            return asked != null && (!asked.wanted().isEmpty() || !(home.isLoading() || home.hasUnreadNotes()));
        });
    }

    /** Only one shard loads in a round, so that a mirror never has more than one long call at a server. */
    private Map<ShardFollower, Question> questions(Table period, Map<ShardFollower, List<byte[]>> wanted) {
        boolean polls = pace.takePoll();
        if (polls) {
            silent.tryAgain(follower -> {
                Question question = follower.question(List.of(), false);
                return shardSet.shards()
                        .following(shards -> ask(shards.get(follower.id.index()), period, question, true));
            });
        }
        boolean mayLoad = pace.mayLoad();
        Map<ShardFollower, Question> questions = new HashMap<>();
        for (ShardFollower follower : answering().toList()) {
            boolean loads = mayLoad && follower.isLoading();
            mayLoad &= !loads;
            if (polls || loads || follower.hasUnreadNotes() || wanted.containsKey(follower)) {
                questions.put(follower, follower.question(wanted.getOrDefault(follower, List.of()), loads));
            }
        }
        return questions;
    }

    /**
     * Returns no answers if the board has other shards than were asked for. Those are followed from then on. A shard that is in an
     * outage gives none either.
     */
    private Map<ShardFollower, Optional<Answer<Step>>> ask(
            Table period, Map<ShardFollower, Question> questions, boolean urgent) {
        long start = System.nanoTime();
        boolean explains = urgent || start - explainAt >= 0;
        List<ShardFollower> due = List.copyOf(questions.keySet());
        Map<ShardFollower, LeaderboardException> outages = new ConcurrentHashMap<>();
        CompletableFuture<List<Optional<Answer<Step>>>> asking = shardSet.shards()
                .following(shards -> isFollowing(shards)
                        ? Futures.map(
                                due,
                                follower -> ask(
                                                shards.get(follower.id.index()),
                                                period,
                                                requireNonNull(questions.get(follower)),
                                                explains || follower.exists())
                                        .exceptionallyCompose(failure -> {
                                            if (!Outages.isOutage(Futures.unwrap(failure))) {
                                                return CompletableFuture.failedFuture(failure);
                                            }
                                            outages.put(follower, Futures.asFailure(failure));
                                            return CompletableFuture.completedFuture(Optional.empty());
                                        }))
                        : CompletableFuture.completedFuture(List.of()));
        followers.forEach(ShardFollower::applyLastStep);
        List<Optional<Answer<Step>>> found = Futures.await(asking);
        if (!isFollowing(shardSet.shards().list())) {
            follow(shardSet.shards().list());
            return Map.of();
        }
        if (!due.isEmpty()) {
            pace.answered(System.nanoTime() - start, questions.values().stream().anyMatch(Question::loads));
        }
        explainAt = explains && due.size() == followers.size() ? start + ABSENCE_EXPLAINED_EVERY : explainAt;
        Map<ShardFollower, Optional<Answer<Step>>> answers = new HashMap<>();
        for (int i = 0; i < found.size(); i++) {
            // An absence that has not been explained confirms nothing, because the board may have been split or
            // deleted.
            if (found.get(i).isPresent()
                    || explains
                    || due.get(i).exists()
                    || requireNonNull(questions.get(due.get(i))).loads()) {
                answers.put(due.get(i), found.get(i));
            }
        }
        outages.forEach(silent::add);
        answers.keySet().removeAll(outages.keySet());
        return answers;
    }

    private CompletableFuture<Optional<Answer<Step>>> ask(
            Shard shard, Table period, Question question, boolean explains) {
        Function<Shard, CompletableFuture<Optional<Answer<Step>>>> call = own -> shardSet.board()
                .backend()
                .changes()
                .follow(own, period, question.from(), question.others(), question.scan());
        return explains || question.loads() ? shardSet.ask(shard, call) : call.apply(shard);
    }

    private boolean isOtherEdition(ShardFollower follower, Optional<Answer<Step>> answer) {
        return answer.isPresent()
                && answer.get().edition()
                        != editions.computeIfAbsent(
                                follower, any -> edition < 0 ? answer.get().edition() : edition);
    }

    private boolean isFollowing(List<Shard> shards) {
        return !followers.isEmpty() && followers.get(0).id.equals(shards.get(0).id());
    }

    /** A split changes no member, so the table stays and is only compared with the new shards. */
    private void follow(List<Shard> shards) {
        long[] counts = new long[shards.size()];
        Board board = shardSet.board();
        Scan step = Scan.EMPTY;
        do {
            step = table.index.scan(step.cursor(), 10_000);
            for (Position position : step.positions()) {
                counts[MemberHash.shardOf(board.codec().memberBytes(position), counts.length)]++;
            }
        } while (!step.isLast());
        followers.forEach(any -> onReload.run());
        editions.clear();
        silent.clear();
        Moment before = confirmed();
        followers = shards.stream()
                .map(shard ->
                        new ShardFollower(shard.id(), table, counts[shard.id().index()], before, onReload))
                .toList();
    }

    private Stream<ShardFollower> answering() {
        return followers.stream().filter(follower -> !silent.has(follower));
    }

    private ShardFollower homeOf(byte[] member) {
        return followers.get(MemberHash.shardOf(member, followers.size()));
    }
}
