package io.leaderboard.internal.ingest;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Feeds;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.shared.Checkpoints;
import io.leaderboard.internal.value.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Makes a reader wait for backups, restores and copies, and takes it to where the loaded data ends. Its methods block. */
record Resuming(List<Board> boards, Checkpoints checkpoints, String reader) {
    /** Throws unless the records after these sources' checkpoints may be written now. */
    void checkMayWrite(List<String> sources) {
        List<FedBoard> fed = fed();
        CompletableFuture<List<Boolean>> underWay = underWay(fed);
        boolean mustResume = offsets(fed, sources).stream().anyMatch(own -> !own.isEmpty());
        int busy = Futures.await(underWay).indexOf(true);
        if (busy >= 0) {
            throw new LeaderboardException("a backup, a restore or a copy of board '"
                    + fed.get(busy).board().name() + "' has not finished");
        }
        if (mustResume) {
            throw new LeaderboardException(
                    "a board has been restored or copied, so the reader goes to where its data ends");
        }
    }

    /** Moves each checkpoint to the first record that one of the boards may lack. */
    void run(List<String> sources) {
        List<FedBoard> fed = fed();
        List<Map<String, Long>> offsets = offsets(fed, sources);
        List<String> due = sources.stream()
                .filter(source -> offsets.stream().anyMatch(own -> own.containsKey(source)))
                .toList();
        if (due.isEmpty() || Futures.await(underWay(fed)).contains(true)) {
            return;
        }

        List<Long> stored = Futures.await(checkpoints.read(reader, due));
        List<Checkpoints.Move> moves = due.stream()
                .map(source -> new Checkpoints.Move(
                        source,
                        0,
                        offsets.stream()
                                .mapToLong(own -> own.getOrDefault(source, stored.get(due.indexOf(source))))
                                .min()
                                .orElseThrow()))
                .toList();
        String token = Names.randomToken();
        Futures.await(
                checkpoints.forget(reader, due).thenCompose(ignored -> checkpoints.propose(reader, token, moves)));
        // If the store has lost the loaded data by now, it has lost these offsets too.
        if (!offsets.equals(offsets(fed, sources)) || !Futures.await(checkpoints.confirm(reader, token, moves))) {
            throw new LeaderboardException("the store has lost writes, or another reader is at the same records");
        }
        Futures.await(Futures.each(fed.size(), i -> fed.get(i).resumed(offsets.get(i))));
    }

    private List<FedBoard> fed() {
        return boards.stream().map(FedBoard::new).toList();
    }

    private static CompletableFuture<List<Boolean>> underWay(List<FedBoard> fed) {
        return Futures.each(fed.size(), i -> fed.get(i).isInTransfer());
    }

    private static List<Map<String, Long>> offsets(List<FedBoard> fed, List<String> sources) {
        return Futures.await(Futures.each(
                        fed.size(), i -> new Feeds(fed.get(i).board().known()).resumeOffsets()))
                .stream()
                .map(all -> {
                    Map<String, Long> wanted = new HashMap<>(all);
                    wanted.keySet().retainAll(sources);
                    return wanted;
                })
                .toList();
    }
}
