package io.leaderboard.testkit.archive;

import io.leaderboard.archive.Archive;
import io.leaderboard.archive.spi.ArchivedRow;
import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.archive.spi.Series;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** An archive in this process: the other tier in a test of one archive, and the plainest one to pass the contract. */
public final class MemoryArchive implements Archive {
    private final Map<Long, Manifest> manifests = new ConcurrentHashMap<>();
    private final Map<Long, List<ArchivedRow>> rows = new ConcurrentHashMap<>();

    private final Map<Long, List<String>> metadata = new ConcurrentHashMap<>();

    @Override
    public void write(Manifest draft, Iterator<List<ArchivedRow>> batches) {
        List<ArchivedRow> own = new CopyOnWriteArrayList<>();
        manifests.put(draft.id(), draft);
        rows.put(draft.id(), own);
        batches.forEachRemaining(own::addAll);
    }

    @Override
    public void writeMetadata(Manifest draft, Iterator<List<String>> batches) {
        List<String> texts = new ArrayList<>();
        batches.forEachRemaining(texts::addAll);
        metadata.put(draft.id(), texts);
    }

    @Override
    public Map<Long, String> metadata(Manifest copy, List<Long> ordinals) {
        List<String> texts = metadata.getOrDefault(copy.id(), List.of());
        return ordinals.stream()
                .filter(ordinal -> ordinal < texts.size())
                .collect(Collectors.toMap(
                        ordinal -> ordinal, ordinal -> texts.get(ordinal.intValue()), (one, repeated) -> one));
    }

    @Override
    public void publish(Manifest manifest) {
        manifests.replace(manifest.id(), manifest);
    }

    @Override
    public void delete(Manifest copy) {
        manifests.remove(copy.id());
        rows.remove(copy.id());
        metadata.remove(copy.id());
    }

    @Override
    public List<Manifest> find(Series series, long fromMillis, long toMillis) {
        return manifests.values().stream()
                .filter(copy -> copy.series().equals(series)
                        && copy.startMillis() >= fromMillis
                        && copy.startMillis() < toMillis)
                .toList();
    }

    @Override
    public List<Manifest> endedBy(String board, long millis, long afterId, int limit) {
        return manifests.values().stream()
                .filter(copy ->
                        copy.series().board().equals(board) && copy.endMillis() <= millis && copy.id() > afterId)
                .sorted(Comparator.comparingLong(Manifest::id))
                .limit(limit)
                .toList();
    }

    @Override
    public List<ArchivedRow> rows(Manifest copy, long firstOrdinal, int count) {
        return rowsOf(copy).stream().skip(firstOrdinal).limit(count).toList();
    }

    @Override
    public Map<Long, List<ArchivedRow>> lookUp(List<Manifest> copies, List<String> members) {
        Set<String> wanted = Set.copyOf(members);
        return copies.stream()
                .collect(Collectors.toMap(
                        Manifest::id,
                        copy -> rowsOf(copy).stream()
                                .filter(row -> wanted.contains(row.member()))
                                .toList()));
    }

    /** Returns the rows themselves, for a test to damage. */
    public List<ArchivedRow> rowsOf(Manifest copy) {
        return rows.getOrDefault(copy.id(), List.of());
    }

    public List<Manifest> all() {
        return List.copyOf(manifests.values());
    }
}
