package io.leaderboard.redis.internal.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.redis.internal.connection.NodeConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.output.CommandOutput;
import io.lettuce.core.protocol.AsyncCommand;
import io.lettuce.core.protocol.Command;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Plain commands that read keys of one slot, sent together. Other commands can run between them. The reply is one flat list
 * of all their values, or an empty list if they may not come from one server in order: when a command was redirected, was sent
 * again after a reconnect, or failed. Any other failure of the last command than a redirect fails the call.
 */
public final class Pipeline implements Call {
    private record Step(CommandType type, byte[] key, List<byte[]> arguments) {}

    private final String board;
    private final List<Step> steps = new ArrayList<>();

    public Pipeline(String board) {
        this.board = board;
    }

    public Pipeline add(CommandType type, byte[] key, List<byte[]> arguments) {
        steps.add(new Step(type, key, arguments));
        return this;
    }

    @Override
    public byte[] key() {
        return steps.get(0).key;
    }

    @Override
    public Object kind() {
        return List.of(board, steps.get(Math.min(1, steps.size() - 1)).type);
    }

    @Override
    public Attempt send(NodeConnection connection, boolean withSource, boolean withBarrier) {
        Values values = new Values(steps.size());
        List<AsyncCommand<byte[], byte[], List<Object>>> commands = new ArrayList<>(steps.size());
        for (Step step : steps) {
            CommandArgs<byte[], byte[]> arguments = values.newArguments().addKey(step.key);
            step.arguments.forEach(arguments::add);
            commands.add(new AsyncCommand<>(new Command<>(step.type, values.new Output(), arguments)));
        }
        connection.dispatch(commands);
        return new Attempt(commands.get(commands.size() - 1), () -> false, () -> false);
    }

    /** The values of one attempt. */
    private static final class Values {
        private final List<@Nullable Object> all = new ArrayList<>();
        private final AtomicInteger unsent;
        private volatile boolean failed;

        Values(int commands) {
            unsent = new AtomicInteger(commands);
        }

        CommandArgs<byte[], byte[]> newArguments() {
            return new CommandArgs<>(ByteArrayCodec.INSTANCE) {
                @Override
                public void encode(ByteBuf to) {
                    unsent.decrementAndGet();
                    super.encode(to);
                }
            };
        }

        final class Output extends CommandOutput<byte[], byte[], List<Object>> {
            Output() {
                super(ByteArrayCodec.INSTANCE, List.of());
            }

            @Override
            public void set(@Nullable ByteBuffer bytes) {
                all.add(bytes == null ? null : codec.decodeValue(bytes));
            }

            @Override
            public void set(long integer) {
                all.add(integer);
            }

            @Override
            public void set(double number) {
                all.add(number);
            }

            @Override
            public void setError(ByteBuffer message) {
                failed = true;
                // The script that the caller asks next follows the redirect.
                String text = UTF_8.decode(message.duplicate()).toString();
                if (!text.startsWith("MOVED ") && !text.startsWith("ASK ")) {
                    super.setError(message);
                }
            }

            @Override
            public List<Object> get() {
                return failed || unsent.get() != 0 ? List.of() : all;
            }
        }
    }
}
