package io.leaderboard.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;

/** The service in a JVM of its own, which can be frozen. */
record ServiceProcess(Process process, Api api) implements AutoCloseable {
    static ServiceProcess start() throws IOException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Serve.class.getName(),
                        "--port",
                        "0",
                        "--token",
                        "secret")
                .redirectErrorStream(true)
                .start();
        String address = process.inputReader(UTF_8)
                .lines()
                .filter(line -> line.startsWith("Listening on"))
                .findFirst()
                .orElseThrow();
        return new ServiceProcess(process, new Api(Integer.parseInt(address.replaceAll(".*:|/", "")), "secret"));
    }

    void freeze() throws IOException, InterruptedException {
        signal("STOP");
    }

    void thaw() throws IOException, InterruptedException {
        signal("CONT");
    }

    private void signal(String name) throws IOException, InterruptedException {
        Process kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start();
        assertThat(kill.waitFor()).isZero();
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}
