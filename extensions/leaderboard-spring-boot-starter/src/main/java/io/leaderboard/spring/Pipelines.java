package io.leaderboard.spring;

import io.leaderboard.Leaderboard;
import io.leaderboard.Reset;
import io.leaderboard.ingest.Drop;
import io.leaderboard.ingest.Pipeline;
import io.leaderboard.ingest.PipelineBuilder;
import io.leaderboard.ingest.PipelineListener;
import io.leaderboard.ingest.RateLimit;
import io.leaderboard.internal.calls.Listeners;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;

/** Makes pipelines. Loaded only if leaderboard-ingest is on the class path. */
final class Pipelines {
    private record Everyone(List<PipelineListener> all) implements PipelineListener {
        @Override
        public void onDrop(Drop drop) {
            all.forEach(each -> Listeners.tell(() -> each.onDrop(drop)));
        }

        @Override
        public void onRulesReloaded() {
            all.forEach(each -> Listeners.tell(each::onRulesReloaded));
        }

        @Override
        public void onRulesBroken(String problem) {
            all.forEach(each -> Listeners.tell(() -> each.onRulesBroken(problem)));
        }
    }

    private Pipelines() {}

    static RootBeanDefinition definition(
            BeanFactory beans, String name, PipelineProperties declared, List<String> boards, Setting at) {
        RootBeanDefinition definition =
                new RootBeanDefinition(Pipeline.class, () -> build(beans, name, declared, boards, at));
        definition.setDependsOn(boards.toArray(String[]::new));
        return definition;
    }

    private static Pipeline build(
            BeanFactory beans, String name, PipelineProperties declared, List<String> boards, Setting at) {
        PipelineBuilder builder = at.child("boards")
                .check(() -> Pipeline.builder(boards.stream()
                        .map(board -> beans.getBean(board, Leaderboard.class))
                        .toArray(Leaderboard[]::new)));
        at.apply("rules", declared.rules(), builder::rules);
        at.apply("rule-file", declared.ruleFile(), file -> builder.ruleFile(Path.of(file)));
        at.apply("reload-every", declared.reloadEvery(), builder::reloadEvery);
        at.apply("rounding", declared.rounding(), builder::rounding);
        for (int i = 0; i < declared.rateLimits().size(); i++) {
            builder.rateLimit(limit(declared.rateLimits().get(i), at.child("rate-limits[" + i + "]")));
        }
        builder.listener(new Everyone(
                beans.getBeanProvider(PipelineListener.class).orderedStream().toList()));
        beans.getBeanProvider(PipelineCustomizer.class).orderedStream().forEach(each -> each.customize(name, builder));
        return (declared.ruleFile() == null ? at : at.child("rule-file")).check(builder::build);
    }

    private static RateLimit limit(PipelineProperties.Limit declared, Setting at) {
        int actions = at.child("actions").require(declared.actions());
        ResetProperties calendar = declared.reset();
        at.child("window").onlyWith(declared.window(), calendar == null, "a limit that has no reset");
        Reset reset = calendar == null ? null : calendar.reset(at.child("reset"));
        Duration window = reset == null ? at.child("window").require(declared.window()) : Duration.ZERO;
        String attribute = declared.attribute();
        List<String> types = declared.types();
        return at.check(() -> {
            RateLimit limit;
            if (reset == null) {
                limit = attribute == null
                        ? RateLimit.perActor(actions, window)
                        : RateLimit.perAttribute(attribute, actions, window);
            } else {
                limit = attribute == null
                        ? RateLimit.perActor(actions, reset)
                        : RateLimit.perAttribute(attribute, actions, reset);
            }
            return types == null ? limit : limit.forTypes(types.toArray(String[]::new));
        });
    }
}
