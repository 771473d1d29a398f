package io.leaderboard.cache.internal.read;

import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.cache.internal.snapshot.ServedPage;
import io.leaderboard.internal.engine.read.PageRequest;
import io.leaderboard.internal.engine.read.ReadEngine;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A ranking in memory, such as a cohort or a user's friends, with details that have been looked up already. */
public record DetailedGroup(ReadEngine group, UnaryOperator<RankEntry> addDetails) implements ReadEngine {
    @Override
    public CompletableFuture<RankPage> page(PageRequest request) {
        return group.page(request).thenApply(page -> ServedPage.of(page).withEach(addDetails));
    }

    @Override
    public CompletableFuture<Optional<RankEntry>> entry(String member) {
        return group.entry(member).thenApply(entry -> entry.map(addDetails));
    }

    @Override
    public CompletableFuture<List<RankEntry>> entries(Collection<String> members) {
        return group.entries(members).thenApply(this::streamed);
    }

    @Override
    public CompletableFuture<ReadEngine> among(Collection<String> members) {
        return group.among(members).thenApply(part -> new DetailedGroup(part, addDetails));
    }

    @Override
    public <T> CompletableFuture<T> value(Function<ReadEngine, CompletableFuture<T>> read) {
        return group.value(read);
    }

    @Override
    public List<RankEntry> streamed(List<RankEntry> entries) {
        return entries.stream().map(addDetails).toList();
    }

    @Override
    public ReadEngine pinned() {
        return group.pinned();
    }
}
