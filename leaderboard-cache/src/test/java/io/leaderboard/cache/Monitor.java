package io.leaderboard.cache;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.testkit.RedisServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The commands that a server runs, in scripts too, with the server's own times. */
final class Monitor implements AutoCloseable {
    private final Socket socket;
    private final Queue<String> lines = new ConcurrentLinkedQueue<>();

    Monitor(RedisServer server) throws IOException {
        socket = new Socket(server.host(), server.port());
        socket.getOutputStream().write("MONITOR\r\n".getBytes(US_ASCII));
        BufferedReader replies = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
        assertThat(replies.readLine()).isEqualTo("+OK");
        new Thread(() -> {
                    try {
                        replies.lines().forEach(lines::add);
                    } catch (UncheckedIOException closed) {
                        lines.clear();
                    }
                })
                .start();
    }

    /** Returns when the server ran this command on a key with this ending, in seconds. */
    List<Double> timesOf(String command, String keyEnd) {
        return lines.stream()
                .filter(line -> line.contains("] \"" + command + "\" ") && line.contains(keyEnd + "\""))
                .map(line -> Double.parseDouble(line.substring(1, line.indexOf(' '))))
                .toList();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
