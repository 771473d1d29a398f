package io.leaderboard.spring;

import io.leaderboard.DefinitionConflictException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/** A property's name, put in front of the library's own complaints about its value. */
record Setting(String name) {
    static final Setting ROOT = new Setting("leaderboard");

    Setting entry(String map, String key) {
        return child(key.matches("[\\w-]+") ? map + "." + key : map + "[" + key + "]");
    }

    Setting child(String key) {
        return new Setting(name + "." + key);
    }

    /** Hands the value of a child to a builder, if it is set. */
    <T> void apply(String key, @Nullable T value, Consumer<T> setter) {
        if (value != null) {
            child(key).check(() -> {
                setter.accept(value);
                return value;
            });
        }
    }

    <T> T check(Supplier<T> use) {
        try {
            return use.get();
        } catch (IllegalArgumentException | DefinitionConflictException e) {
            throw new BadSetting(name, String.valueOf(e.getMessage()), e);
        }
    }

    <T> T require(@Nullable T value) {
        if (value == null) {
            throw bad("it is needed, but not set");
        }
        return value;
    }

    void onlyWith(@Nullable Object value, boolean allowed, String partner) {
        if (value != null && !allowed) {
            throw bad("it goes only with " + partner);
        }
    }

    void needs(String artifact, String type, ClassLoader loader) {
        if (!ClassUtils.isPresent(type, loader)) {
            throw bad("it needs the dependency io.leaderboard:" + artifact);
        }
    }

    BadSetting bad(String why) {
        return new BadSetting(name, why, null);
    }
}
