package io.leaderboard.internal.maintenance.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.write.Moderation;
import io.leaderboard.internal.maintenance.CopyHold;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.roster.Roster;
import io.leaderboard.internal.roster.RosterTransfer;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.spi.Write;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes the items of an export into a target that is held. It blocks, and is safe to run again from the start. */
final class Load implements Consumer<Item> {
    /** Receives the counts of each item of rows. */
    interface Counter {
        void add(long members, long skipped);
    }

    private final ShardSet target;
    private final Board board;
    private final String holder;
    private final @Nullable String markSource;
    private final Counter counter;
    private final RowWrites rowWrites;
    private final RecordLoad records;
    private final RosterTransfer roster;
    private final Map<String, Long> floors = new HashMap<>();
    private ShardSet section;
    private @Nullable MarkedWrites marked;
    private long writes;

    /**
     * @param holder whom the target is held for
     * @param markSource for a restore, the name of the marks that make each row count once. A copy replaces rows, and needs none
     */
    Load(Header header, ShardSet target, String holder, @Nullable String markSource, Counter counter) {

        this.target = target;
        this.holder = holder;
        this.markSource = markSource;
        this.counter = counter;
        board = target.board();
        section = target;
        rowWrites = new RowWrites(header.definition(), board, markSource != null);
        records = new RecordLoad(header, board, markSource != null);
        roster = new RosterTransfer(new Roster(board));
        board.registration().seasons().adopt(header.seasons());
    }

    @Override
    public void accept(Item item) {
        if (item instanceof Item.Section next) {
            begin(next.partition());
        } else if (item instanceof Item.Entry entry && entry.kind() == StoredKind.LEAGUE) {
            new LeagueTransfer(board).rules().load(entry.key(), entry.value());
        } else if (item instanceof Item.Entry entry) {
            records.load(section, entry);
        } else if (item instanceof Item.Rows rows) {
            load(rows);
        } else if (item instanceof Item.Numbers numbers) {
            load(numbers);
        } else if (item instanceof Item.Logs logs) {
            new LogLoad(section, rowWrites).load(logs.logs());
        } else if (item instanceof Item.Memberships memberships && board.ranksTeams()) {
            roster.load(memberships.records(), markSource != null);
        } else if (item instanceof Item.Cohort cohort && new LeagueTransfer(board).isLeague()) {
            new LeagueTransfer(board).load(cohort);
        }
    }

    void finish() {
        endSection();
        if (target.isRoot()) {
            new CopyHold(target).releasePartitions(holder);
        }
    }

    private void begin(String partition) {
        endSection();
        section = partition.isEmpty() ? target : ShardSet.of(board, partition);
        marked = markSource == null ? null : new MarkedWrites(section, markSource);
        floors.clear();
        records.beginSection();
        if (!partition.isEmpty()) {
            // The partition needs its own hold, because housekeeping that began earlier has not seen the board's.
            new CopyHold(section).take(holderOfSection());
        }
    }

    private void endSection() {
        if (!section.id().equals(target.id())) {
            new CopyHold(section).release(holderOfSection());
        }
    }

    private String holderOfSection() {
        return holder + "/" + section.address().partitionKey();
    }

    private void load(Item.Rows item) {
        Period period = periodOf(board, item.table());
        long floor = floors.computeIfAbsent(
                period.view().name(), view -> Futures.await(section.floors().of(view)));
        boolean isClosedHere = period.order() < floor;
        if (isClosedHere && (marked == null || board.ranksTeams())) {
            // The copy has checked that an earlier run brought these rows. Final standings of teams are whole, and
            // never add up.
            counter.add(item.rows().size(), item.rows().size());
            return;
        }
        List<RowWrites.Planned> planned = rowWrites.of(item.rows(), period, item.isFinal() || isClosedHere);
        NavigableMap<Long, Write> numbered = new TreeMap<>();
        long before = writes;
        for (RowWrites.Planned each : planned) {
            writes++;
            if (each.write() != null) {
                numbered.put(writes, each.write());
            }
        }
        long written = 0;
        for (Map.Entry<Long, Ack> answer : send(numbered).entrySet()) {
            RowWrites.Planned each = planned.get((int) (answer.getKey() - before - 1));
            check(answer.getValue(), numbered.get(answer.getKey()), period);
            written += each.first() && answer.getValue().status() == Ack.Status.APPLIED ? 1 : 0;
        }
        counter.add(item.rows().size(), item.rows().size() - written);
    }

    private Map<Long, Ack> send(NavigableMap<Long, Write> numbered) {
        if (marked != null) {
            return marked.apply(numbered);
        }
        Iterator<Ack> acks = Futures.awaitWrite(section.writer().apply(List.copyOf(numbered.values())))
                .iterator();
        Map<Long, Ack> answers = new TreeMap<>();
        numbered.keySet().forEach(number -> answers.put(number, acks.next()));
        return answers;
    }

    private void check(Ack ack, @Nullable Write write, Period period) {
        if (ack.failure() != null) {
            throw ack.failure();
        }
        if (write != null && (ack.status() == Ack.Status.CLOSED || ack.status() == Ack.Status.OVERFLOW)) {
            throw new LeaderboardException("cannot put '" + new String(write.member(), UTF_8) + "' into period "
                    + period.span().id() + " of " + section + ": "
                    + (ack.status() == Ack.Status.CLOSED
                            ? "it has been closed meanwhile"
                            : "its two scores add up to more than the board holds"));
        }
    }

    private void load(Item.Numbers item) {
        if (item.kind() == StoredKind.BANS) {
            Moderation writer = new Moderation(section);
            Futures.awaitWrite(Futures.forAll(
                    item.entries(), ban -> writer.changeBan(Write.Kind.BAN, new String(ban.key(), UTF_8))));
        } else if (item.kind() != StoredKind.BIRTH) {
            writes++;
            new NumberRouting(section, item)
                    .put(marked != null && item.kind() == StoredKind.ATTEMPTS ? marked.stepTo(writes) : null);
        }
    }

    static Period periodOf(Board board, String table) {
        return board.registration()
                .periodOf(table)
                .orElseThrow(
                        () -> new LeaderboardException("board '" + board.name() + "' has no period '" + table + "'"));
    }
}
