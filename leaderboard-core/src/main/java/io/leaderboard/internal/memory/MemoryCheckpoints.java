package io.leaderboard.internal.memory;

import io.leaderboard.internal.spi.shared.Checkpoints;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Keeps checkpoints in a map. This store never loses recent writes, so it does not need to record proposals. */
final class MemoryCheckpoints implements Checkpoints {
    private record Key(String reader, String source) {}

    private final Gate gate;
    private final Map<Key, Long> offsets = new HashMap<>();

    MemoryCheckpoints(Gate gate) {
        this.gate = gate;
    }

    @Override
    public synchronized CompletableFuture<List<Long>> read(String reader, List<String> sources) {
        return gate.run(
                () -> sources.stream().map(source -> offset(reader, source)).toList());
    }

    @Override
    public synchronized CompletableFuture<List<String>> sources(String reader) {
        return gate.run(() -> offsets.keySet().stream()
                .filter(key -> key.reader().equals(reader))
                .map(Key::source)
                .toList());
    }

    @Override
    public CompletableFuture<Void> propose(String reader, String token, List<Move> moves) {
        return gate.perform(() -> {});
    }

    @Override
    public synchronized CompletableFuture<Boolean> confirm(String reader, String token, List<Move> moves) {
        return gate.run(() -> {
            if (moves.stream().anyMatch(move -> offset(reader, move.source()) < move.from())) {
                return false;
            }
            moves.forEach(move -> offsets.merge(new Key(reader, move.source()), move.to(), Math::max));
            return true;
        });
    }

    @Override
    public synchronized CompletableFuture<Void> forget(String reader, List<String> sources) {
        return gate.perform(() -> sources.forEach(source -> offsets.remove(new Key(reader, source))));
    }

    private long offset(String reader, String source) {
        return offsets.getOrDefault(new Key(reader, source), 0L);
    }
}
