package io.leaderboard.spring;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardListener;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.archive.Tier;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.util.ClassUtils;

/**
 * Defines a bean for each declared board, mirror, league, set of teams, pipeline and consumer. Each depends on what it uses, and so is
 * stopped before it.
 */
final class Registrar implements ImportBeanDefinitionRegistrar {
    private final Environment environment;
    private final ListableBeanFactory beans;
    private final ClassLoader loader;

    Registrar(Environment environment, BeanFactory beans, ClassLoader loader) {
        this.environment = environment;
        this.beans = (ListableBeanFactory) beans;
        this.loader = loader;
    }

    @Override
    public void registerBeanDefinitions(AnnotationMetadata metadata, BeanDefinitionRegistry registry) {
        LeaderboardProperties all = StrictBinding.of(environment);
        registry.registerBeanDefinition(
                "leaderboardPasswordGuard",
                new RootBeanDefinition(PasswordGuard.class, () -> new PasswordGuard(environment)));
        all.boards().forEach((name, board) -> {
            Setting at = Setting.ROOT.entry("boards", name);
            Supplier<Leaderboard> source =
                    board(name, board, all.isCached(board), details(board.details(), all.isMirrored(board), at), at);
            at.child("mirror").onlyWith(board.mirror(), all.isMirrored(board), "mirrored: true");
            if (all.isMirrored(board)) {
                String mirror = name + "Mirror";
                register(registry, mirror, afterStore(mirror(source, board, at)), at);
                register(registry, name, mirroredBoard(mirror), at);
            } else {
                register(registry, name, afterStore(new RootBeanDefinition(Leaderboard.class, source)), at);
            }
        });
        all.leagues().forEach((name, league) -> {
            Setting at = Setting.ROOT.entry("leagues", name);
            at.needs("leaderboard-league", Leagues.LEAGUE, loader);
            register(
                    registry,
                    name,
                    afterStore(Leagues.definition(beans, name, league, details(league.details(), true, at), at)),
                    at);
        });
        all.teams().forEach((name, teams) -> {
            Setting at = Setting.ROOT.entry("teams", name);
            register(registry, name, teams(name, teams, all.boards().keySet(), at), at);
        });
        all.pipelines().forEach((name, pipeline) -> {
            Setting at = Setting.ROOT.entry("pipelines", name);
            register(
                    registry,
                    name + "Pipeline",
                    pipeline(name, pipeline, all.boards().keySet(), at),
                    at);
            KafkaProperties kafka = pipeline.kafka();
            if (kafka != null) {
                register(registry, name + "Consumer", consumer(name, kafka, at.child("kafka")), at);
            }
        });
    }

    private static void register(BeanDefinitionRegistry registry, String name, RootBeanDefinition bean, Setting at) {
        if (registry.isBeanNameInUse(name)) {
            throw at.bad("the application has another bean named '" + name + "'");
        }
        registry.registerBeanDefinition(name, bean);
    }

    private Supplier<Leaderboard> board(
            String name, BoardProperties declared, boolean cached, UnaryOperator<Leaderboard> details, Setting at) {
        LeaderboardBuilder builder = declared.builder(name, at);
        if (cached) {
            (declared.cached() == null ? Setting.ROOT : at)
                    .child("cached")
                    .needs("leaderboard-cache", CacheConfiguration.CACHE, loader);
        }
        return () -> {
            at.apply(
                    "archive",
                    declared.archive(),
                    tiers -> builder.archive(IntStream.range(0, tiers.size())
                            .mapToObj(i -> tiers.get(i).tier(beans, loader, at.child("archive[" + i + "]")))
                            .toArray(Tier[]::new)));
            AllListeners.of(beans.getBeanProvider(LeaderboardListener.class)).ifPresent(builder::listener);
            beans.getBeanProvider(BoardCustomizer.class).orderedStream().forEach(each -> each.customize(name, builder));
            LeaderboardStore store = beans.getBean(LeaderboardStore.class);
            Leaderboard built = at.check(() -> builder.build(store));
            return cached ? CacheConfiguration.wrap(beans, built) : details.apply(built);
        };
    }

    /** Returns what adds details to a board that is not cached. */
    private UnaryOperator<Leaderboard> details(@Nullable String bean, boolean byDefault, Setting at) {
        if (bean != null) {
            at.child("details").needs("leaderboard-cache", CacheConfiguration.CACHE, loader);
        }
        return bean != null || (byDefault && ClassUtils.isPresent(CacheConfiguration.CACHE, loader))
                ? board -> new DetailsBeans(beans).addTo(board)
                : UnaryOperator.identity();
    }

    private RootBeanDefinition mirror(Supplier<Leaderboard> source, BoardProperties declared, Setting at) {
        (declared.mirrored() == null ? Setting.ROOT : at)
                .child("mirrored")
                .needs("leaderboard-cache", CacheConfiguration.CACHE, loader);
        return Mirrors.definition(source, declared.mirror(), at.child("mirror"));
    }

    private RootBeanDefinition mirroredBoard(String mirror) {
        RootBeanDefinition definition = new RootBeanDefinition(Leaderboard.class, () -> Mirrors.boardOf(beans, mirror));
        definition.setDependsOn(mirror);
        return definition;
    }

    private RootBeanDefinition afterStore(RootBeanDefinition definition) {
        definition.setDependsOn(beans.getBeanNamesForType(LeaderboardStore.class, true, false));
        return definition;
    }

    private RootBeanDefinition pipeline(String name, PipelineProperties declared, Set<String> known, Setting at) {
        at.needs("leaderboard-ingest", "io.leaderboard.ingest.Pipeline", loader);
        List<String> boards = Objects.requireNonNullElse(declared.boards(), List.of(name));
        boards.forEach(board -> checkDeclared(board, known, at.child("boards")));
        return Pipelines.definition(beans, name, declared, boards, at);
    }

    private RootBeanDefinition teams(String name, TeamsProperties declared, Set<String> known, Setting at) {
        at.needs("leaderboard-teams", TeamSets.TEAMS, loader);
        String board = declared.board();
        if (board == null) {
            throw at.child("board").bad("name the board on which the members score, one of " + known);
        }
        checkDeclared(board, known, at.child("board"));
        return TeamSets.definition(beans, name, board, declared, at);
    }

    private static void checkDeclared(String board, Set<String> known, Setting at) {
        if (!known.contains(board)) {
            throw at.bad("'" + board + "' is not one of the declared boards " + known);
        }
    }

    private RootBeanDefinition consumer(String pipeline, KafkaProperties declared, Setting at) {
        at.needs("leaderboard-kafka", "io.leaderboard.kafka.ActionConsumer", loader);
        return Consumers.definition(beans, Binder.get(environment), pipeline + "Pipeline", declared, at);
    }
}
