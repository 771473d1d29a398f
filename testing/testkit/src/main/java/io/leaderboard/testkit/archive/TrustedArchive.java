package io.leaderboard.testkit.archive;

import static java.util.Objects.requireNonNull;

import io.leaderboard.archive.Archive;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;

/** A real archive that passes for durable, so that periods move into a server that cannot sync. */
public final class TrustedArchive {
    private TrustedArchive() {}

    public static Archive of(Archive real) {
        return (Archive) Proxy.newProxyInstance(
                Archive.class.getClassLoader(), new Class<?>[] {Archive.class}, (self, method, arguments) -> {
                    try {
                        return switch (method.getName()) {
                            case "checkDurable" -> null;
                            case "equals" -> self == arguments[0];
                            default -> method.invoke(real, arguments);
                        };
                    } catch (InvocationTargetException e) {
                        throw requireNonNull(e.getCause());
                    }
                });
    }
}
