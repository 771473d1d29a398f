package io.leaderboard.service;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ApplicationContext;
import org.springframework.core.env.Environment;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.OverwrittenOptionException;
import picocli.CommandLine.ParameterException;

/** Turns the command line into properties, and starts the service. */
@Command(
        name = "examples/run serve",
        sortOptions = false,
        description = "Serves leaderboards over HTTP.",
        footer = {
            "",
            "--redis takes a standalone server. For Sentinel or Cluster, set",
            "spring.data.redis in the --config file. Any of those properties puts the",
            "boards in Redis, unless leaderboard.store is memory.",
            "",
            "In a password in a URL, write a %% before two hexadecimal digits as %%25."
        })
public final class Serve implements Callable<Integer> {
    @Option(names = "--port", paramLabel = "N", description = "Default: 8080. 0 takes a free one.")
    @Nullable
    Integer port;

    @Option(names = "--address", paramLabel = "IP", description = "Where to listen. Default: 127.0.0.1.")
    @Nullable
    String address;

    @Option(names = "--token", paramLabel = "T", description = "The bearer token for writes. Default: a new one.")
    @Nullable
    String token;

    @Option(names = "--redis", paramLabel = "URI", description = "Keep the boards in this Redis, not in memory.")
    @Nullable
    String redis;

    @Option(names = "--config", paramLabel = "FILE", description = "A YAML file with more boards or other settings.")
    @Nullable
    Path config;

    @Option(
            names = "--mirrored",
            description = "Keep every board's whole ranking in this process, and read from there.")
    boolean mirrored;

    @Option(names = "--simulate", description = "Feed the gift board with made-up gifts.")
    boolean simulate;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private Serve() {}

    public static void main(String[] args) {
        int status = commandLine().execute(args);
        if (status != ExitCode.OK) {
            System.exit(status);
        }
    }

    static CommandLine commandLine() {
        return new CommandLine(new Serve()).setExpandAtFiles(false).setParameterExceptionHandler(Serve::refuse);
    }

    /** Picocli's own message quotes the arguments, which may be a password or a token. */
    private static int refuse(ParameterException mistake, String[] arguments) {
        ArgSpec about = mistake instanceof MissingParameterException missing
                ? missing.getMissing().get(0)
                : mistake instanceof OverwrittenOptionException twice ? twice.getOverwritten() : mistake.getArgSpec();
        CommandLine commandLine = mistake.getCommandLine();
        commandLine
                .getErr()
                .println(
                        about instanceof OptionSpec option
                                ? "error: " + option.longestName() + " must be given once, and as described below"
                                : "error: an argument is none of the options below");
        commandLine.usage(commandLine.getErr());
        return ExitCode.USAGE;
    }

    @Override
    public Integer call() {
        String mistake = mistake();
        if (mistake != null) {
            System.err.println("error: " + mistake);
            return ExitCode.USAGE;
        }
        ApplicationContext context;
        try {
            context = SpringApplication.run(RankService.class, properties());
        } catch (RuntimeException reportedByBoot) {
            return ExitCode.SOFTWARE;
        }
        Environment environment = context.getEnvironment();
        if ("memory".equalsIgnoreCase(environment.getProperty(StoreSettings.STORE))) {
            System.out.println("The boards are kept in memory, and are lost when the service stops");
        }
        String host = environment.getRequiredProperty("server.address");
        System.out.println("Listening on http://" + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + environment.getProperty("local.server.port") + "/");
        context.getBean(Token.class).madeUp().ifPresent(made -> System.out.println("Token for writes: " + made));
        return ExitCode.OK;
    }

    private @Nullable String mistake() {
        if (port != null && (port < 0 || port > 65_535)) {
            return "--port must be from 0 to 65535, but is " + port;
        }
        if (token != null && !Token.isWellFormed(token)) {
            return "--token " + Token.FORM;
        }
        if (redis != null && !StoreSettings.encoded(redis).matches("rediss?://([^@/\\s]*@)?[^@/\\s]+(/\\d*)?")) {
            return "--redis must be redis://[[user]:password@]host[:port][/database] or rediss://…;"
                    + " for Sentinel or Cluster, set spring.data.redis in a --config file";
        }
        if (config == null) {
            return null;
        }
        return Files.isRegularFile(config) ? ConfigCheck.mistake(config) : "--config: there is no file " + config;
    }

    String[] properties() {
        List<String> all = new ArrayList<>();
        set(all, "server.port", port);
        set(all, "server.address", address);
        set(all, "rank.token", token);
        set(all, "rank.simulate", simulate ? true : null);
        set(all, "leaderboard.mirrored", mirrored ? true : null);
        set(all, StoreSettings.URL, redis == null ? null : StoreSettings.encoded(redis));
        set(all, StoreSettings.STORE, redis == null ? null : "redis");
        set(all, "spring.config.additional-location", config == null ? null : "file:" + config + "[.yml]");
        return all.toArray(String[]::new);
    }

    private static void set(List<String> all, String name, @Nullable Object value) {
        if (value != null) {
            all.add("--" + name + "=" + value);
        }
    }
}
