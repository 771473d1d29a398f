package io.leaderboard.acceptance.json;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the types that the public API returns, so that a new one cannot be overlooked. */
final class ResultTypes {
    private static final Pattern SOURCE = Pattern.compile(".*/src/main/java/(io/leaderboard/.*/?[A-Z]\\w*)\\.java");
    private static final Pattern NOT_FOR_CONTROLLERS = Pattern.compile(".*\\.(internal|spi|cli|spring)\\..*");

    /** What a program calls or configures, as opposed to what it gets as an answer. */
    private static final Pattern HANDLES =
            Pattern.compile(".*Builder|Async.*|Leaderboard|BoardView|Ranking|History|Housekeeping"
                    + "|Archive|BoardCopy|From|BoardMirror|SnapshotCache|RedisStore|League|Teams|Pipeline|WriteBehind|Points"
                    + "|ActionConsumer|ActionPublisher");

    private ResultTypes() {}

    static Set<Class<?>> all() throws IOException, ClassNotFoundException {
        Set<Class<?>> results = new HashSet<>();
        for (String name : apiTypeNames()) {
            Class<?> owner = Class.forName(name, false, ResultTypes.class.getClassLoader());
            if (Modifier.isPublic(owner.getModifiers())) {
                Arrays.stream(owner.getMethods())
                        .flatMap(method -> classesIn(method.getGenericReturnType()))
                        .filter(type -> !owner.isAssignableFrom(type) && isResult(type))
                        .forEach(results::add);
            }
        }
        return results;
    }

    static List<String> accessorsOf(Class<?> type) {
        return Arrays.stream(type.getMethods())
                .filter(method -> method.getParameterCount() == 0 && !Modifier.isStatic(method.getModifiers()))
                .filter(method -> method.getDeclaringClass() != Object.class)
                .map(Method::getName)
                .filter(name -> !name.equals("toString") && !name.equals("hashCode"))
                .toList();
    }

    private static boolean isResult(Class<?> type) {
        return type.getName().startsWith("io.leaderboard.")
                && !NOT_FOR_CONTROLLERS.matcher(type.getName()).matches()
                && !HANDLES.matcher(type.getSimpleName()).matches()
                && !type.isEnum()
                && !Throwable.class.isAssignableFrom(type);
    }

    private static Stream<Class<?>> classesIn(Type type) {
        if (type instanceof ParameterizedType generic) {
            return Stream.concat(Stream.of(generic.getRawType()), Arrays.stream(generic.getActualTypeArguments()))
                    .flatMap(ResultTypes::classesIn);
        }
        return type instanceof Class<?> plain ? Stream.of(plain) : Stream.empty();
    }

    private static List<String> apiTypeNames() throws IOException {
        Set<String> names = new HashSet<>();
        for (String folder : List.of("leaderboard-core", "leaderboard-redis", "leaderboard-cache", "extensions")) {
            try (Stream<Path> files = Files.walk(Path.of("../..", folder))) {
                files.map(file -> SOURCE.matcher(file.toString().replace('\\', '/')))
                        .filter(Matcher::matches)
                        .forEach(source -> names.add(source.group(1).replace('/', '.')));
            }
        }
        return names.stream()
                .filter(name -> !NOT_FOR_CONTROLLERS.matcher(name).matches())
                .toList();
    }
}
