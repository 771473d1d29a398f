package io.leaderboard.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.leaderboard.testkit.RedisServer;
import io.lettuce.core.cluster.SlotHash;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/** Looks like one standalone server, and passes each command to one of several real ones by the slot of its key. */
final class ShardingProxy implements AutoCloseable {
    private final List<RedisServer> shards;
    private final RedisServer replica;
    private final ServerSocket listener;

    ShardingProxy(List<RedisServer> shards) {
        this(shards, null);
    }

    /** With a replica, the proxy sends plain reads there. */
    ShardingProxy(List<RedisServer> shards, RedisServer replica) {
        this.replica = replica;
        this.shards = shards;
        try {
            listener = new ServerSocket(0, 16, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        spawn(this::accept);
    }

    String uri() {
        return "redis://127.0.0.1:" + listener.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private static void spawn(Runnable task) {
        Thread thread = new Thread(task, "sharding-proxy");
        thread.setDaemon(true);
        thread.start();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                spawn(() -> serve(client));
            }
        } catch (IOException ignored) {
            // The proxy is closed.
        }
    }

    private void serve(Socket client) {
        try (client) {
            client.setTcpNoDelay(true);
            InputStream requests = new BufferedInputStream(client.getInputStream());
            while (true) {
                List<String> words = new ArrayList<>();
                byte[] request = readValue(requests, words);
                client.getOutputStream().write(answer(request, words));
            }
        } catch (IOException ignored) {
            // The client or a shard has gone.
        }
    }

    private byte[] answer(byte[] request, List<String> words) throws IOException {
        return switch (words.get(0)) {
            case "EVAL", "EVALSHA" -> forward(request, words.get(3));
            case "EXISTS" -> forward(request, words.get(1));
            case "PING", "INFO" -> forward(request, "");
            case "HMGET", "HLEN", "ZCARD", "ZRANGE", "ZLEXCOUNT" ->
                replica == null ? forward(request, words.get(1)) : forward(request, replica);
            default -> "-ERR unknown command\r\n".getBytes(ISO_8859_1);
        };
    }

    /** Connects anew each time, so that clients see nothing of a shard's restart. */
    private byte[] forward(byte[] request, String key) throws IOException {
        return forward(
                request, shards.get(SlotHash.getSlot(key.getBytes(ISO_8859_1)) * shards.size() / SlotHash.SLOT_COUNT));
    }

    private static byte[] forward(byte[] request, RedisServer shard) throws IOException {
        try (Socket socket = new Socket(shard.host(), shard.port())) {
            socket.getOutputStream().write(request);
            return readValue(new BufferedInputStream(socket.getInputStream()), new ArrayList<>());
        }
    }

    /** Returns the bytes of one RESP2 value, and collects its strings. */
    private static byte[] readValue(InputStream in, List<String> strings) throws IOException {
        ByteArrayOutputStream value = new ByteArrayOutputStream();
        for (int next = 0; next != '\n'; value.write(next)) {
            next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
        }
        String header = value.toString(ISO_8859_1).trim();
        if (header.startsWith("*")) {
            for (int left = Integer.parseInt(header.substring(1)); left > 0; left--) {
                value.write(readValue(in, strings));
            }
        } else if (header.startsWith("$") && !header.equals("$-1")) {
            byte[] text = in.readNBytes(Integer.parseInt(header.substring(1)));
            strings.add(new String(text, ISO_8859_1));
            value.write(text);
            value.write(in.readNBytes(2));
        }
        return value.toByteArray();
    }
}
