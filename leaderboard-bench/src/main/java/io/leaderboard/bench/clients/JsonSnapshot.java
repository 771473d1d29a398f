package io.leaderboard.bench.clients;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import redis.clients.jedis.RedisClient;

/** The usual snapshot: one page stored as JSON, fetched with {@code GET} on Jedis and parsed by Jackson on every read. */
public final class JsonSnapshot {
    private final RedisClient jedis;
    private final byte[] key;
    private final ObjectReader reader;

    /** Stores the page. */
    public JsonSnapshot(RedisClient jedis, String key, List<Standing> page) {
        this.jedis = jedis;
        this.key = key.getBytes(UTF_8);
        ObjectMapper json = new ObjectMapper();
        reader = json.readerForListOf(Standing.class);
        try {
            jedis.set(this.key, json.writeValueAsBytes(page));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the page. */
    public List<Standing> read() {
        try {
            return reader.readValue(jedis.get(key));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
