package io.leaderboard.kafka;

import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.Programs;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import kafka.Kafka;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.utils.Time;
import org.slf4j.LoggerFactory;

/** A real broker that joins a single-node cluster, in a child JVM that can be killed and started again with its data. */
final class SecondBroker {
    static final int FIRST_ID = 1;
    static final int ID = 2;

    private final Admin admin;
    private final Path folder;
    private final String clusterId;
    private final String voters;
    private Process process;

    SecondBroker(Admin admin, Path folder) {
        this.admin = admin;
        this.folder = folder;
        clusterId = Clients.await(admin.describeCluster().clusterId(), "describe");
        ConfigResource first = new ConfigResource(ConfigResource.Type.BROKER, Integer.toString(FIRST_ID));
        voters = Clients.await(admin.describeConfigs(List.of(first)).all(), "describe")
                .get(first)
                .get("controller.quorum.voters")
                .value();
    }

    /** Does nothing while the broker runs. */
    void start() throws IOException {
        if (process != null) {
            return;
        }
        Path config = Files.writeString(
                folder.resolve("server.properties"), """
                process.roles=broker
                node.id=%s
                controller.quorum.voters=%s
                listeners=PLAINTEXT://127.0.0.1:%s
                controller.listener.names=CONTROLLER
                log.dirs=%s
                auto.create.topics.enable=false
                log.cleaner.dedupe.buffer.size=2097152
                """.formatted(ID, voters, freePort(), folder.resolve("data")));
        process = Programs.java(SecondBroker.class, "-XX:TieredStopAtLevel=1 -Xmx512m", clusterId, config.toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("server.log").toFile())
                .start();
        Await.until("the second broker has joined", () -> brokers() == 2);
    }

    /** Returns once the cluster has noticed, which leaves the broker's partitions without a leader. */
    void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
            process = null;
            Await.until("the second broker has left", () -> brokers() == 1);
        }
    }

    /** Empties a partition of a broker that is down, as a crash does to records that were not yet on its disk. */
    void loseRecords(String partition) throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("data").resolve(partition))) {
            for (Path file :
                    files.filter(each -> !each.endsWith("partition.metadata")).toList()) {
                Files.delete(file);
            }
        }
    }

    private int brokers() {
        return Clients.await(admin.describeCluster().nodes(), "describe").size();
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** Takes the cluster's id and the path of the settings, and runs until its input ends. */
    public static void main(String[] arguments) {
        try {
            StorageTool.execute(
                    new String[] {"format", "--ignore-formatted", "--cluster-id", arguments[0], "--config", arguments[1]
                    },
                    System.out);
            new KafkaRaftServer(KafkaConfig.fromProps(Kafka.getPropsFromArgs(new String[] {arguments[1]})), Time.SYSTEM)
                    .startup();
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException | RuntimeException e) {
            LoggerFactory.getLogger(SecondBroker.class).error("Kafka did not start", e);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
