package io.leaderboard.bench.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.lettuce.core.RedisClient;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The usual way to break ties by time: one {@code EVALSHA} a write, on a shared Lettuce connection. */
public final class FormulaScript {
    private final RedisCommands<String, String> redis;
    private final String[] keys;
    private final String digest;

    /** Loads the script, to work on this key. */
    public FormulaScript(RedisClient client, String key) {
        redis = client.connect().sync();
        keys = new String[] {key};
        try (InputStream source = requireNonNull(FormulaScript.class.getResourceAsStream("formula.lua"))) {
            digest = redis.scriptLoad(new String(source.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns what the script stores. */
    public static double composite(long score, long epochMillis) {
        return score * 1e13 + (1e13 - epochMillis);
    }

    /** Adds points and returns the new score. */
    public long add(String member, long points) {
        return redis.<Long>evalsha(
                digest,
                ScriptOutputType.INTEGER,
                keys,
                member,
                Long.toString(points),
                Long.toString(System.currentTimeMillis()));
    }
}
