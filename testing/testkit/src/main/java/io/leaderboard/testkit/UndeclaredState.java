package io.leaderboard.testkit;

import io.leaderboard.internal.spi.Place;
import io.leaderboard.internal.spi.StoredKind;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the keys, state fields and ledger records in Redis that {@link StoredKind} does not declare.
 *
 * @param fieldsOf returns the fields of a hash
 * @param membersOf returns the members of a sorted set
 */
public record UndeclaredState(
        String prefix, Function<String, List<String>> fieldsOf, Function<String, List<String>> membersOf) {
    private static final Pattern LEDGER = Pattern.compile("\\{board:[^:}]+:\\d+}(:moved)?");
    private static final Pattern OF_SHARD = Pattern.compile("\\{[0-9a-z]+}:[^:]+:\\d+:(?<table>.+:)?(?<name>[^:]+)");
    private static final Pattern OWNER = Pattern.compile("\\{[^}]+}(:[^:]+)?");

    /** Describes all that is undeclared among and in these keys, which must have the prefix. */
    public List<String> among(Collection<String> keys) {
        return keys.stream().flatMap(this::in).sorted().toList();
    }

    private Stream<String> in(String key) {
        String name = key.substring(prefix.length() + 1);
        if (LEDGER.matcher(name).matches()) {
            return membersOf.apply(key).stream()
                    .map(record -> record.split(" ", 2)[0])
                    .filter(record -> StoredKind.ofRecord(record).isEmpty())
                    .map(record -> "record " + record + " of " + key);
        }
        Matcher shard = OF_SHARD.matcher(name);
        boolean isDeclared = shard.matches()
                ? StoredKind.inShard(shard.group("table") == null ? Place.InShard::keys : Place.InShard::tableKeys)
                        .contains(shard.group("name"))
                : isOwnKey(name);
        if (!isDeclared) {
            return Stream.of("key " + key);
        }
        if (!name.endsWith(":state")) {
            return Stream.empty();
        }
        List<String> declared = StoredKind.inShard(Place.InShard::fields);
        return fieldsOf.apply(key).stream()
                .filter(field -> declared.stream().noneMatch(own -> Place.covers(own, field)))
                .map(field -> "field " + field + " of " + key);
    }

    private static boolean isOwnKey(String name) {
        return Stream.of(StoredKind.values())
                .anyMatch(kind -> kind.place() instanceof Place.InOwnKeys own
                        && name.endsWith(own.suffix())
                        && (name.equals(own.suffix())
                                || OWNER.matcher(name)
                                        .region(0, name.length() - own.suffix().length())
                                        .matches()));
    }
}
