package io.leaderboard.cache;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import io.leaderboard.Reset;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.facade.Resets;
import io.leaderboard.internal.model.period.Schedule;
import io.leaderboard.internal.model.period.Scheduled;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The layers of core, the Redis store and the cache. This is the one module whose tests see all three. */
class LayersTest {
    private static final JavaClasses PROJECT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.leaderboard");

    // From the bottom up. A package may use only those before it.
    private static final Map<String, List<String>> LAYERS = Map.of(
            "io.leaderboard.internal",
                    List.of(
                            ".value",
                            ".concurrent",
                            ".calls",
                            ".model.period",
                            ".model",
                            ".spi.shared",
                            ".spi",
                            ".index",
                            ".memory",
                            ".catalog",
                            ".engine.read",
                            ".engine.write",
                            ".roster",
                            ".engine.submissions",
                            ".archive",
                            ".engine",
                            ".mirror",
                            ".change",
                            ".maintenance",
                            ".maintenance.copy",
                            ".facade",
                            ".ingest",
                            ".teams"),
            "io.leaderboard.redis.internal", List.of("", ".connection", ".script", ".loss", ".batch", ".store"),
            "io.leaderboard.cache.internal", List.of("", ".outage", ".snapshot", ".read", ".friends"));

    @ParameterizedTest
    @ValueSource(
            strings = {"io.leaderboard.internal", "io.leaderboard.redis.internal", "io.leaderboard.cache.internal"})
    void everyPackageHasALayerAndUsesOnlyLowerOnes(String root) {
        List<String> layers = LAYERS.get(root).stream().map(name -> root + name).toList();
        assertThat(PROJECT.stream()
                        .map(JavaClass::getPackageName)
                        .filter(name -> name.startsWith(root))
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(layers);
        for (int layer = 0; layer < layers.size() - 1; layer++) {
            noClasses()
                    .that()
                    .resideInAPackage(layers.get(layer))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(layers.subList(layer + 1, layers.size()).toArray(String[]::new))
                    .check(PROJECT);
        }
        slices().matching(root + ".(**)").should().beFreeOfCycles().check(PROJECT);
    }

    @Test
    void theClassesOfTheCatalogUseEachOtherInOneDirection() {
        slices().assignedFrom(new TopLevelClasses(type -> type.getPackageName().equals(Board.class.getPackageName())))
                .should()
                .beFreeOfCycles()
                .check(PROJECT);
    }

    @Test
    void aResetAndItsCalendarsUseEachOtherInOneDirection() {
        slices().assignedFrom(new TopLevelClasses(type -> type.isAssignableTo(Reset.class)
                        || type.isAssignableTo(Schedule.class)
                        || type.isEquivalentTo(Scheduled.class)
                        || type.isEquivalentTo(Resets.class)))
                .should()
                .beFreeOfCycles()
                .check(PROJECT);
    }

    @Test
    void aStoreKnowsOnlyTheModelAndItsInterfaces() {
        noClasses()
                .that()
                .resideInAnyPackage("io.leaderboard.redis.internal..", "io.leaderboard.internal.memory")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "io.leaderboard.internal.catalog",
                        "io.leaderboard.internal.engine..",
                        "io.leaderboard.internal.maintenance..",
                        "io.leaderboard.internal.facade")
                .check(PROJECT);
    }

    private record TopLevelClasses(Predicate<JavaClass> chosen) implements SliceAssignment {
        @Override
        public SliceIdentifier getIdentifierOf(JavaClass type) {
            return chosen.test(type)
                    ? SliceIdentifier.of(type.getName().replaceFirst("\\$.*", ""))
                    : SliceIdentifier.ignore();
        }

        @Override
        public String getDescription() {
            return "the chosen top-level classes";
        }
    }
}
