package io.leaderboard.internal.roster;

import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.spi.shared.Rosters.Edit;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Exports and loads those records of a roster from which the others follow. Its methods block. */
public record RosterTransfer(Roster roster) {
    /** The cutoffs come last, so that they cover every move and all that was forgotten meanwhile. */
    public void export(Consumer<List<Map.Entry<String, String>>> sink) {
        Stream.of(TeamHistory.ERASED, TeamHistory.MEMBERS)
                .forEach(prefix -> Paged.forEachPiece(roster.under(prefix), RosterChange.MEMBERS_AT_ONCE, sink));
        sink.accept(
                List.of(Map.entry(Cutoffs.KEY, new Memberships(roster).cutoffs().text())));
    }

    /**
     * Loads a piece of an export. It is safe to run again, and takes no notice of the limit on a team's size.
     *
     * @param combines whether the moves that the roster has come after the loaded ones. Otherwise they are replaced
     */
    public void load(List<Map.Entry<String, String>> records, boolean combines) {
        Map<String, TeamHistory> loaded = TeamHistory.byMember(records);
        RosterChange.make(roster, loaded.keySet(), change -> {
            change.refuseOnFullServer();
            records.stream()
                    .filter(record -> record.getKey().equals(Cutoffs.KEY))
                    .forEach(record -> change.put(change.cutoffs().with(Cutoffs.parse(record.getValue()))));
            records.stream()
                    .filter(record -> record.getKey().startsWith(TeamHistory.ERASED))
                    .forEach(record -> change.edit(Edit.Kind.PUT, record.getKey(), record.getValue()));
            loaded.forEach((member, history) -> change.put(
                    member,
                    combines ? history.followedBy(change.historyOf(member).moves()) : history));
        });
    }

    /** Reports each member of this roster whose present team the other does not have. */
    public void findMissingFrom(Roster other, Consumer<String> member) {
        export(records -> {
            Map<String, String> theirs =
                    other.get(records.stream().map(Map.Entry::getKey).toList());
            TeamHistory.byMember(records).forEach((id, own) -> {
                if (!own.team()
                        .equals(TeamHistory.parse(theirs.get(TeamHistory.keyOf(id)))
                                .team())) {
                    member.accept(id);
                }
            });
        });
    }
}
