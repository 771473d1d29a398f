package io.leaderboard.bench.mirror;

import io.leaderboard.Leaderboard;
import io.leaderboard.Submission;
import io.leaderboard.bench.data.Members;
import io.leaderboard.cache.BoardMirror;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** One board on two stores, which stand for two processes. */
record Boards(Leaderboard ofWriter, Leaderboard ofReader, int members) {
    String anyMember(SplittableRandom random) {
        return Members.id(random.nextInt(members));
    }

    List<String> someMembers(int count, SplittableRandom random) {
        return Stream.generate(() -> anyMember(random)).distinct().limit(count).toList();
    }

    Submission anyWrite(SplittableRandom random) {
        return Submission.of(anyMember(random), Members.points(random));
    }

    void write(int count, SplittableRandom random) {
        ofWriter.submitAll(Stream.generate(() -> anyWrite(random)).limit(count).toList())
                .forEach(Members::applied);
    }

    BoardMirror startMirror() {
        return BoardMirror.builder(ofReader).start();
    }

    /** Fails unless the mirror has the store's size, its best members and a sample of the others. Nobody may be writing. */
    void checkShownBy(BoardMirror mirror) {
        mirror.awaitLoaded(Setup.PATIENCE);
        Leaderboard mirrored = mirror.board();
        List<String> sample = someMembers(500, new SplittableRandom());
        if (mirror.stats().members() != ofWriter.size()
                || !mirrored.top(10).entries().equals(ofWriter.top(10).entries())
                || !mirrored.among(sample).stream()
                        .toList()
                        .equals(ofWriter.among(sample).stream().toList())) {
            throw new IllegalStateException("the mirror differs from the store");
        }
    }
}
