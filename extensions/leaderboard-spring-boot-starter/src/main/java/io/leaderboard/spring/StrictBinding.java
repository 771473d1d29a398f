package io.leaderboard.spring;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.AbstractBindHandler;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.core.convert.ConverterNotFoundException;
import org.springframework.core.env.Environment;
import org.springframework.util.unit.DataSize;

/** Binds the properties. Unlike Boot's default, it refuses unknown names, and amounts that have no unit. */
final class StrictBinding extends AbstractBindHandler {
    private StrictBinding() {
        super(new NoUnboundElementsBindHandler(BindHandler.DEFAULT, new UnboundElementsSourceFilter()));
    }

    static LeaderboardProperties of(Environment environment) {
        try {
            return Binder.get(environment)
                    .bindOrCreate(Setting.ROOT.name(), Bindable.of(LeaderboardProperties.class), new StrictBinding());
        } catch (BindException e) {
            throw withoutValues(e, environment);
        }
    }

    /** Boot's report shows the values, and that of a misplaced property may be a password. */
    private static RuntimeException withoutValues(BindException failure, Environment environment) {
        if (failure.getCause() instanceof UnboundConfigurationPropertiesException unbound) {
            List<String> names = unbound.getUnboundProperties().stream()
                    .map(property -> property.getName().toString())
                    .toList();
            return new Setting(String.join(", ", names)).bad("there is no such property");
        }
        String name = failure.getName().toString();
        return Binder.get(environment).bind(name, String.class).orElse("").matches("(?s)[\\w-]+://.*@.*")
                ? new Setting(name).bad("it takes no URL; use spring.data.redis.url")
                : failure;
    }

    /** Boot would read "retention: 30" as 30 ms, and housekeeping would purge the board's history. */
    @Override
    public Object onSuccess(ConfigurationPropertyName name, Bindable<?> target, BindContext context, Object result) {
        if (result instanceof Duration || result instanceof DataSize) {
            // Not the property itself, which may be a placeholder.
            String text = String.valueOf(
                    context.getBinder().bind(name, Bindable.of(String.class)).orElse(""));
            if (text.strip().matches("[+-]?0*[1-9]\\d*")) {
                throw new Setting(name.toString())
                        .bad(text + " needs a unit, such as " + (result instanceof Duration ? "s, m, h or d" : "MB"));
            }
        }
        return super.onSuccess(name, target, context, result);
    }

    /** A board with nothing under its name has every default. */
    @Override
    public @Nullable Object onFailure(
            ConfigurationPropertyName name, Bindable<?> target, BindContext context, Exception error) throws Exception {
        if (error instanceof ConverterNotFoundException
                && BoardProperties.class.equals(target.getType().resolve())
                && isEmpty(name, context)) {
            return onSuccess(name, target, context, new Binder().bindOrCreate("defaults", BoardProperties.class));
        }
        return super.onFailure(name, target, context, error);
    }

    private static boolean isEmpty(ConfigurationPropertyName name, BindContext context) {
        for (ConfigurationPropertySource source : context.getSources()) {
            ConfigurationProperty property = source.getConfigurationProperty(name);
            if (property != null) {
                return property.getValue().toString().matches("|\\{}");
            }
        }
        return false;
    }
}
