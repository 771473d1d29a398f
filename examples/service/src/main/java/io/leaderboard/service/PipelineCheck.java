package io.leaderboard.service;

import java.util.List;
import java.util.Map;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** An update is answered with its pipeline's first write. So a board's pipeline must not write to another board. */
@Component
final class PipelineCheck {
    record Declared(@DefaultValue List<String> boards) {}

    PipelineCheck(Environment environment, Boards boards) {
        Binder.get(environment)
                .bind("leaderboard.pipelines", Bindable.mapOf(String.class, Declared.class))
                .orElse(Map.of())
                .forEach((name, declared) -> {
                    if (boards.byName().containsKey(name)
                            && !declared.boards().stream().allMatch(name::equals)) {
                        throw new IllegalArgumentException("the pipeline '" + name
                                + "' may write only to the board of that name, but has " + declared.boards());
                    }
                });
    }
}
