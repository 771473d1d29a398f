package io.leaderboard.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.Submission;
import io.leaderboard.internal.value.EventDigest;
import io.leaderboard.internal.value.Names;
import java.nio.ByteBuffer;
import java.util.stream.Collectors;

/**
 * A member of a sorted set, as an import has read it.
 *
 * @param name a digest of its name in the set, which a decoder may change
 * @param digest stands for this member with this score in this set, and for what the decoder made of them. It is stored
 */
record SetMember(Submission submission, long name, long digest) {
    static SetMember of(String key, String name, double score, Submission submission) {
        // Not the decoded time, which a decoder may take from a clock.
        String values = submission.values().stream()
                .map(value -> value.stripTrailingZeros().toString())
                .collect(Collectors.joining(","));
        String all = String.join(
                " ", Long.toHexString(Double.doubleToLongBits(score)), values, Names.escape(submission.member()), name);
        return new SetMember(submission, digestOf(key, name), digestOf(key, all));
    }

    static long digestOf(String first, String second) {
        return ByteBuffer.wrap(EventDigest.of(first.getBytes(UTF_8), second)).getLong();
    }

    String id() {
        return submission.member();
    }
}
