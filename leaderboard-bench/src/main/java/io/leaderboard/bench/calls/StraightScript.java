package io.leaderboard.bench.calls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.leaderboard.Leaderboard;
import io.lettuce.core.ScriptOutputType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A script that is written out for one kind of board. It works on that board's keys, as one more writer. */
final class StraightScript implements Contender {
    private static final String STATE = "state";
    private static final long ALL_TIME = -(1L << 50);

    private final Fixture fixture;
    private final String digest;
    private final byte[][] keys;
    private final byte[] owner;
    private final byte[] writer = bytes("w:" + UUID.randomUUID());
    private final List<byte[]> viewArguments = new ArrayList<>();
    private long sequence;

    StraightScript(Fixture fixture, Leaderboard board, Variant variant) {
        this.fixture = fixture;
        String state = fixture.jedis
                .keys("*:" + board.name() + ":0:" + STATE)
                .iterator()
                .next();
        String shard = state.substring(0, state.length() - STATE.length());
        List<String> tables =
                fixture.jedis.smembers(shard + "tables").stream().sorted().toList();
        List<String> names = new ArrayList<>(List.of(state));
        for (String table : tables) {
            names.addAll(List.of(shard + table + ":ranks", shard + table + ":index"));
            viewArguments.addAll(List.of(bytes("t:" + table), bytes("f:" + table.replaceFirst(":.*", ""))));
        }
        names.add(shard + "events");
        tables.forEach(table -> viewArguments.add(bytes(table.equals("all") ? ALL_TIME : Fixture.DAY.toEpochMilli())));
        keys = names.stream().map(StraightScript::bytes).toArray(byte[][]::new);
        owner = bytes(fixture.jedis.hget(state, "owner"));
        digest = fixture.jedis.scriptLoad(
                "local BEST, VIEWS = " + (variant == Variant.BEST) + ", " + tables.size() + "\n" + source());
    }

    @Override
    public void write(String member, long value, @Nullable String eventId) {
        Instant now = fixture.clock.instant();
        byte[] position = ByteBuffer.allocate(16)
                .putLong(value ^ Long.MAX_VALUE)
                .putLong(ChronoUnit.NANOS.between(Instant.EPOCH, now) ^ Long.MIN_VALUE)
                .array();
        byte[] event = eventId == null ? new byte[0] : eventDigest(member, eventId);
        sequence++;
        List<byte[]> arguments = new ArrayList<>(
                List.of(owner, writer, bytes(sequence), bytes(member), position, event, bytes(now.toEpochMilli())));
        arguments.addAll(viewArguments);
        byte[] reply = fixture.lettuce.evalsha(digest, ScriptOutputType.VALUE, keys, arguments.toArray(byte[][]::new));
        if (reply[0] != 'A' && reply[0] != 'U') {
            throw new IllegalStateException("the straight script refused a write with " + (char) reply[0]);
        }
    }

    private static byte[] eventDigest(String member, String eventId) {
        try {
            MessageDigest sha = MessageDigest.getInstance("SHA-256");
            sha.update(bytes(member));
            sha.update((byte) 0xff);
            return Arrays.copyOf(sha.digest(bytes(eventId)), 16);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String source() {
        try (InputStream source = requireNonNull(StraightScript.class.getResourceAsStream("straight.lua"))) {
            return new String(source.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static byte[] bytes(Object value) {
        return value.toString().getBytes(UTF_8);
    }
}
