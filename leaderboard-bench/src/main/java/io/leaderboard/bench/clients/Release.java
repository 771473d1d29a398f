package io.leaderboard.bench.clients;

import io.leaderboard.bench.data.Members;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Release 1.0 as a peer. It loads the classes that call the library a second time, against that release's jars, so that both
 * versions take turns in one fork.
 */
public final class Release extends URLClassLoader {
    /** The system property that names the folder of the release's jars. {@code scripts/bench} sets it. */
    public static final String PROPERTY = "leaderboard.release";

    private static final Set<String> CALLERS =
            Set.of(Library.class.getName(), SingleWrites.class.getName(), Members.class.getName());

    /** Opens the jars. */
    public Release() {
        super(classPath(), Release.class.getClassLoader());
    }

    /** Returns whether the jars are at hand. */
    public static boolean isAvailable() {
        return System.getProperty(PROPERTY) != null;
    }

    /** Calls the static method {@code connect} of a class as it works with the release. */
    public Object connect(Class<?> caller, Object... arguments) {
        try {
            return Stream.of(loadClass(caller.getName()).getMethods())
                    .filter(method -> method.getName().equals("connect"))
                    .findFirst()
                    .orElseThrow()
                    .invoke(null, arguments);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("connecting with release 1.0", e);
        }
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        boolean own = CALLERS.contains(name)
                || (name.startsWith("io.leaderboard.") && !name.matches("io.leaderboard.(bench|testkit).*"));
        if (!own) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded == null ? findClass(name) : loaded;
    }

    @Override
    public @Nullable URL getResource(String name) {
        return name.endsWith(".lua") ? findResource(name) : super.getResource(name);
    }

    private static URL[] classPath() {
        try (Stream<Path> jars = Files.list(Path.of(System.getProperty(PROPERTY)))) {
            List<URL> urls = new ArrayList<>();
            for (Path jar : jars.toList()) {
                urls.add(jar.toUri().toURL());
            }
            urls.add(Release.class.getProtectionDomain().getCodeSource().getLocation());
            return urls.toArray(URL[]::new);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
