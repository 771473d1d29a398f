package io.leaderboard.internal.maintenance.copy;

import io.leaderboard.LeaderboardException;
import io.leaderboard.Progress;
import io.leaderboard.internal.calls.Tally;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.maintenance.CopyHold;
import io.leaderboard.internal.maintenance.LossHold;
import io.leaderboard.internal.maintenance.ShardSetRecords;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.TeamNames;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Loads the export of one board into another, or compares the other with it. */
public final class Copier {
    private static final int MAX_DIFFERENCES = 100;

    private final ShardSet source;
    private final ShardSet target;
    private final boolean whole;
    private final Consumer<Progress> progress;
    // By section, the tables of the ended periods that had members when the copy began.
    private final Map<String, Set<String>> expected = new HashMap<>();
    private final Map<String, SourceState> states = new HashMap<>();
    private final Set<String> copied = new TreeSet<>();
    private String section = "";
    private Tally tally = new Tally(0, 0, 0);

    public Copier(ShardSet source, ShardSet target, Consumer<Progress> progress) {
        this.source = source;
        this.target = target;
        this.progress = progress;
        whole = source.isRoot() && target.isRoot();
    }

    public static void checkCompatible(ShardSet source, ShardSet target) {
        TeamNames.refuseTransferOf(source.board().name());
        TeamNames.refuseTransferOf(target.board().name());
        if (source.board().backend().equals(target.board().backend())
                && source.id().equals(target.id())) {
            throw new IllegalArgumentException("the source and the target are both " + source);
        }
        Header.of(source.board()).checkCopyInto(target.board().definition());
    }

    public Progress copy() {
        readRecords();
        Header header = Header.of(source.board());
        CopyHold hold = new CopyHold(target);
        boolean isFirstRun = hold.take(source.id());
        Load load;
        List<String> moderation;
        try {
            moderation = moderation();
            load = new Load(header, target, source.id(), null, this::report);
            Board from = source.board();
            Board to = target.board();
            if (whole) {
                new LeagueTransfer(to)
                        .rules()
                        .checkForCopy(new LeagueTransfer(from).rules().all());
            }
            check("", source, target);
            if (whole) {
                new CopySide(source)
                        .partitions()
                        .forEach(name -> check(name, ShardSet.of(from, name), ShardSet.of(to, name)));
            }
            checkSameAsInEarlierRun(hold, SourceState.digest(moderation, states));
        } catch (RuntimeException refused) {
            if (isFirstRun) {
                hold.release(source.id());
            }
            throw refused;
        }
        Futures.awaitWrite(target.board().records(StoredKind.SOURCES).putIfAbsent("copy", Restoring.DONE));
        new Export(source, whole, Export.Purpose.COPY, ((Consumer<Item>) this::watch).andThen(load)).run(header);
        checkNonePurged();
        checkUnchanged(moderation);
        load.finish();
        tiers().ifPresent(Copier::copy);
        if (whole) {
            TeamsTransfer.copy(source.board(), target.board());
        }
        hold.release(source.id());
        return tally;
    }

    public List<String> verify() {
        readRecords();
        Set<String> differences = new LinkedHashSet<>();
        Consumer<String> report = difference -> {
            if (differences.size() < MAX_DIFFERENCES) {
                differences.add(difference);
            }
        };
        long total = sizesOf(source, whole).sum();
        tally = new Tally(0, tally.total() + total, 0);
        new Export(source, whole, Export.Purpose.COMPARISON, new Comparison(source, target, report, this::report))
                .run(Header.of(source.board()));
        tiers().ifPresent(tiers ->
                tiers.verify().forEach(difference -> report.accept("the league's tiers: " + difference)));
        if (whole) {
            TeamsTransfer.verify(source.board(), target.board(), report);
        }
        return List.copyOf(differences);
    }

    /** Returns the copy of a league's second board, if both boards are leagues'. */
    private Optional<Copier> tiers() {
        LeagueTransfer to = new LeagueTransfer(target.board());
        Optional<Board> tiers = whole && to.isLeague() ? new LeagueTransfer(source.board()).tiers() : Optional.empty();
        return tiers.map(
                from -> new Copier(ShardSet.root(from), ShardSet.root(to.tiersLike(Header.of(from))), ignored -> {}));
    }

    /** Counts a shard set's members, and throws if the source has lost data or the target would pay wrongly afterwards. */
    private void check(String name, ShardSet fromSet, ShardSet toSet) {
        new LossHold(fromSet).verifyForCopy(false);
        states.put(name, SourceState.of(fromSet));
        CopySide from = new CopySide(fromSet);
        CopySide to = new CopySide(toSet);
        ShardSetRecords theirs = ShardSetRecords.of(fromSet).settledUpTo(from.freed());
        ShardSetRecords own = ShardSetRecords.of(toSet);
        Set<String> tables = new TreeSet<>();
        for (Period period : from.periods()) {
            tables.add(period.tableName());
            long size = from.size(period);
            tally = new Tally(0, tally.total() + size, 0);
            if (size > 0 && period.isOverFor(Duration.ZERO, source.board().now())) {
                expected.computeIfAbsent(name, ignored -> new TreeSet<>()).add(period.tableName());
            }
            // A period that is closed in the target is accepted only if an earlier run has already copied it.
            if (period.order() < own.floor(period.view().name())) {
                new TableComparison(from, to, period).findUncopied(difference -> {
                    throw new LeaderboardException("period " + period.span().id() + " of " + toSet + " is closed, and "
                            + difference + "; copy into a new board");
                });
            }
        }
        for (Period period : to.stored()) {
            String view = period.view().name();
            long order = period.order();
            for (String handler : to.board().declarations().handlers()) {
                if (!tables.contains(period.tableName())
                        && order < theirs.settledBelow(view, handler)
                        && order >= own.settledBelow(view, handler)) {
                    throw new LeaderboardException("handler '" + Names.unescape(handler) + "' has yet to settle period "
                            + period.span().id() + " of " + toSet
                            + ", and would skip it after the copy; let housekeeping settle it first, or copy into a new board."
                            + " If a copy that was cut short left the period there, delete the target");
                }
            }
        }
    }

    /** Notes which tables arrive. It must object before the section's floors close a period that lacks rows. */
    private void watch(Item item) {
        if (item instanceof Item.Section next) {
            if (!next.partition().isEmpty()) {
                checkNonePurged();
            }
            section = next.partition();
            copied.clear();
        } else if (item instanceof Item.Rows rows) {
            copied.add(rows.table());
        } else if (item instanceof Item.Again again && again.members().isEmpty()) {
            copied.remove(again.table());
        } else if (item instanceof Item.Entry entry && entry.kind() == StoredKind.FLOORS) {
            checkNonePurged();
        }
    }

    private void checkNonePurged() {
        Set<String> gone = new TreeSet<>(expected.getOrDefault(section, Set.of()));
        gone.removeAll(copied);
        if (!gone.isEmpty()) {
            throw new LeaderboardException(
                    sourceOf(section) + " had " + gone
                            + " when the copy began, and that has been purged or deleted since; stop the source's housekeeping, and copy into a new board");
        }
    }

    /**
     * A run removes no member, so one that has left the source since an earlier run would stay in the target. A target that had members
     * of its own keeps such members anyway, and must not be told to delete them.
     */
    private void checkSameAsInEarlierRun(CopyHold hold, String state) {
        Optional<String> earlier = hold.notedState(source.id());
        if (earlier.isPresent() && !earlier.get().equals(state)) {
            throw new LeaderboardException(source + " has changed since an unfinished copy into " + target
                    + " began; delete the target, and copy again");
        }
        // Deleting a board takes its partitions along, also if the copy does not reach them.
        if (earlier.isEmpty() && sizesOf(target, target.isRoot()).allMatch(size -> size == 0)) {
            hold.noteState(source.id(), state);
        }
    }

    /** Returns the size of each period. */
    private static LongStream sizesOf(ShardSet shardSet, boolean withPartitions) {
        Stream<String> partitions = withPartitions ? new CopySide(shardSet).partitions() : Stream.empty();
        return Stream.concat(Stream.of(shardSet), partitions.map(key -> ShardSet.of(shardSet.board(), key)))
                .map(CopySide::new)
                .flatMapToLong(side -> side.periods().stream().mapToLong(side::size));
    }

    private List<String> moderation() {
        // Within one board, moderation reaches the target too, and the copy itself suspends members again.
        boolean withinBoard = source.board().backend().equals(target.board().backend())
                && source.board().name().equals(target.board().name());
        return withinBoard ? List.of() : SourceState.ofModeration(source.board());
    }

    private void checkUnchanged(List<String> moderation) {
        if (!moderation().equals(moderation)) {
            throw SourceState.changed(source);
        }
        Stream<String> added = whole ? source.board().partitionNames() : Stream.empty();
        Stream.concat(states.keySet().stream(), added.filter(name -> !states.containsKey(name)))
                .forEach(name -> {
                    if (!SourceState.of(sourceOf(name)).equals(states.getOrDefault(name, SourceState.ABSENT))) {
                        throw SourceState.changed(sourceOf(name));
                    }
                });
    }

    private ShardSet sourceOf(String name) {
        return name.isEmpty() ? source : ShardSet.of(source.board(), name);
    }

    private void report(long members, long skipped) {
        tally = tally.plus(members, skipped);
        progress.accept(tally);
    }

    private void readRecords() {
        Board from = source.board();
        Futures.awaitAll(from.known().restoreRecords(), target.board().known().restoreRecords());
        if (from.declarations().areArchivesInUse() && from.maintenance().tiers().isEmpty()) {
            throw new LeaderboardException("board '" + from.name()
                    + "' has archives, but this handle was built without them and cannot read every period");
        }
    }
}
