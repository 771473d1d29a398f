package io.leaderboard.internal.catalog;

import io.leaderboard.internal.model.AttemptLimit;
import io.leaderboard.internal.model.BoardSettings;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.model.Revision;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Schedule;
import io.leaderboard.internal.model.period.SeasonList;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.model.period.View;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One revision of a board as a handle sees it. Immutable, apart from the seasons in its views.
 *
 * @param attempts the periods in which attempts are counted, if they are. They are no view that users read
 */
public record BoardState(
        String owner,
        Ledger ledger,
        Definition definition,
        Revision revision,
        Rules rules,
        List<View> views,
        @Nullable View attempts) {
    /** Handles hold on to their views, so those of the earlier state are kept. */
    static BoardState of(BoardLayout layout, BoardRecord record, List<View> earlier, SeasonList seasons) {
        BoardSettings settings = layout.settings();
        Definition definition = record.definition().equals(settings.definition().text())
                ? settings.definition()
                : record.parseDefinition(settings.name());
        Revision revision = record.revision();
        List<View> views = View.of(definition.resets().stream()
                        .map(BoardState::withoutSeasons)
                        .toList())
                .stream()
                .map(view -> earlier.stream()
                        .filter(known -> isSame(known, view))
                        .findAny()
                        .orElse(view))
                .toList();
        AttemptLimit limit = definition.attempts();
        BoardState state = new BoardState(
                record.owner(),
                layout.ledgerOf(record),
                definition,
                revision,
                settings.rules(definition, revision),
                views,
                limit == null ? null : new View(limit.view(), withoutSeasons(limit.schedule())));
        state.allViews().forEach(view -> view.moveEnds(revision.presentSeasonEnds()));
        state.learn(seasons);
        return state;
    }

    void learn(SeasonList stored) {
        allViews().forEach(view -> view.learn(stored));
    }

    public boolean hasSeasons() {
        return views.stream().anyMatch(view -> view.schedule() instanceof SeasonList);
    }

    /** Returns the seasons that this handle knows. */
    public SeasonList seasons() {
        return seasonsIn(views.stream().map(View::schedule).toList());
    }

    public static SeasonList seasonsIn(List<Schedule> schedules) {
        return schedules.stream()
                .filter(SeasonList.class::isInstance)
                .map(SeasonList.class::cast)
                .findAny()
                .orElse(SeasonList.NONE);
    }

    /** Returns the table of any name, with its period's order if that is known here. */
    public Table tableNamed(String name, Instant now) {
        Optional<Table> live = allViews()
                .flatMap(view -> view.periodOf(Table.liveName(name), now).stream())
                .map(Period::table)
                .findAny();
        Table table = live.map(found -> new Table(name, found.view(), found.order(), found.window()))
                .orElseGet(() -> new Table(name, name, Table.ALL_TIME_ORDER, null));
        return name.startsWith(AttemptLimit.TABLES) ? table.as(Table.Role.ATTEMPTS) : table;
    }

    private Stream<View> allViews() {
        return Stream.concat(views.stream(), Stream.ofNullable(attempts));
    }

    private static boolean isSame(View known, View view) {
        return known.name().equals(view.name())
                && withoutSeasons(known.schedule()).equals(view.schedule());
    }

    private static Schedule withoutSeasons(Schedule schedule) {
        return schedule instanceof SeasonList ? SeasonList.NONE : schedule;
    }
}
