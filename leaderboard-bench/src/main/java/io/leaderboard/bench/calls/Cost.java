package io.leaderboard.bench.calls;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import redis.clients.jedis.Jedis;

/**
 * What one call cost Redis on average during a turn, by {@code INFO commandstats}.
 *
 * @param micros the time inside the command that the client sent
 * @param commands how many commands that ran in its turn, if it was a script
 */
record Cost(double micros, double commands) {
    static final String SCRIPT = "eval\\w*";

    private static final Pattern LINE = Pattern.compile("cmdstat_([^:]+):calls=(\\d+),usec=(\\d+)");
    private static final Pattern UPKEEP = Pattern.compile("(info|ping|config|script|client|hello).*");

    /** A script's first use takes a second call, and a handle now and then reads its definition. */
    private static final int STRAY_CALLS = 5;

    /** Repeats a call for a turn. Fails unless each sent one command whose name matches {@code sent}. */
    static Cost of(Jedis jedis, Rounds rounds, String sent, Runnable call) {
        jedis.configResetStat();
        long calls = rounds.repeat(call);
        long received = 0;
        long micros = 0;
        long inner = 0;
        for (MatchResult line :
                LINE.matcher(jedis.info("commandstats")).results().toList()) {
            if (line.group(1).matches(sent)) {
                received += Long.parseLong(line.group(2));
                micros += Long.parseLong(line.group(3));
            } else if (!UPKEEP.matcher(line.group(1)).matches()) {
                inner += Long.parseLong(line.group(2));
            }
        }
        if (received < calls || received > calls + STRAY_CALLS + calls / 200) {
            throw new IllegalStateException(calls + " calls sent " + received + " commands like " + sent);
        }
        return new Cost((double) micros / (double) calls, (double) inner / (double) calls);
    }

    double microsPerCommand() {
        return micros / commands;
    }
}
