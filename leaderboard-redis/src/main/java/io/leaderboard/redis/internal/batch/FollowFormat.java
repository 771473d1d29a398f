package io.leaderboard.redis.internal.batch;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.internal.spi.ChangeFeed.Place;
import io.leaderboard.internal.spi.ChangeFeed.Step;
import io.leaderboard.redis.internal.script.EncodingFormat;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.TableFormat;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The reply of {@code follow.lua}. */
public final class FollowFormat {
    private FollowFormat() {}

    public static Optional<Answer<Step>> step(List<Object> reply, TableFormat format) {
        int at = ReadFormat.headerLength(format);
        List<Position> ranked = scanned(Replies.bytes(reply, at + 4), format.encoding());
        ReadFormat.addMetadata(ranked, Replies.list(reply, at + 5));
        List<byte[]> members = split(Replies.bytes(reply, at + 6));
        List<@Nullable Position> states = ReadFormat.states(reply, at + 7, members, format);
        List<byte[]> unranked = new ArrayList<>();
        for (int i = 0; i < members.size(); i++) {
            Position state = states.get(i);
            if (state == null) {
                unranked.add(members.get(i));
            } else {
                ranked.add(state);
            }
        }
        Place place = new Place(Replies.number(reply, at), Replies.number(reply, at + 1), ReadFormat.version(reply));
        boolean gap = Replies.number(reply, at + 2) == 1;
        return ReadFormat.answer(
                reply, new Step(place, gap, ReadFormat.size(reply), ranked, unranked, Replies.text(reply, at + 3)));
    }

    private static List<Position> scanned(byte[] pairs, EncodingFormat encoding) {
        List<Position> found = new ArrayList<>();
        for (int from = 0; from < pairs.length; ) {
            int idEnd = EncodingFormat.endOfPart(pairs, from);
            int end = encoding.endOfState(pairs, idEnd + 1);
            found.add(encoding.found(pairs, idEnd + 1, end, Arrays.copyOfRange(pairs, from, idEnd)));
            from = end + 1;
        }
        return found;
    }

    private static List<byte[]> split(byte[] joined) {
        List<byte[]> ids = new ArrayList<>();
        for (ByteBuffer rest = ByteBuffer.wrap(joined); rest.hasRemaining(); ) {
            byte[] id = new byte[rest.getShort()];
            rest.get(id);
            ids.add(id);
        }
        return ids;
    }
}
