package io.leaderboard.bench.report;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.stream.Stream;

/** Where and when figures were taken. */
public record Machine(
        String processor, int cores, long memoryGiB, String system, String jdk, String server, String date) {
    private static final OperatingSystemMXBean SYSTEM =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

    /** Describes this machine. */
    public static Machine describe(String server) {
        return new Machine(
                processorName(),
                Runtime.getRuntime().availableProcessors(),
                Math.round(memoryBytes() / 0x1p30),
                SYSTEM.getName() + " " + SYSTEM.getArch(),
                System.getProperty("java.vm.name") + " " + System.getProperty("java.version"),
                server,
                LocalDate.now(ZoneOffset.UTC).toString());
    }

    /** Returns the physical memory, or a container's limit. */
    public static long memoryBytes() {
        return SYSTEM.getTotalMemorySize();
    }

    /** Returns the processor time that this process has used so far, on all its threads. */
    public static double cpuSeconds() {
        return SYSTEM.getProcessCpuTime() / 1e9;
    }

    /** Returns the description as one sentence. */
    public String summary() {
        return "%s, %s cores, %s GiB, %s; %s; %s; %s."
                .formatted(processor, cores, memoryGiB, system, jdk, server, date);
    }

    private static String processorName() {
        String unknown = "Unknown processor";
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
            return lines.filter(line -> line.startsWith("model name"))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst()
                    .orElse(unknown);
        } catch (IOException notLinux) {
            return unknown;
        }
    }
}
