package io.leaderboard.redis;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Dependencies point at core and never out of it. The test is here because this module sees all three. */
class ArchitectureTest {
    private static final String REDIS = "io.leaderboard.redis..";
    private static final String TESTKIT = "io.leaderboard.testkit..";
    private static final JavaClasses PROJECT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.leaderboard");
    private static final DescribedPredicate<JavaClass> CORE =
            resideInAnyPackage("io.leaderboard..").and(not(resideInAnyPackage(REDIS, TESTKIT)));

    @Test
    void coreNeedsOnlyTheJdkSlf4jAndJspecify() {
        classes()
                .that(CORE)
                .should()
                .onlyDependOnClassesThat(CORE.or(resideInAnyPackage("java..", "org.slf4j", "org.jspecify.."))
                        // An annotation's class may be absent at run time.
                        .or(name("com.fasterxml.jackson.annotation.JsonValue")))
                .check(PROJECT);
    }

    @Test
    void theStoreKnowsNothingOfTheTestkit() {
        noClasses()
                .that()
                .resideInAPackage(REDIS)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(TESTKIT)
                .check(PROJECT);
    }

    @Test
    void theTestkitKnowsNoStoreButCores() {
        noClasses()
                .that()
                .resideInAPackage(TESTKIT)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(REDIS, "io.lettuce..")
                .check(PROJECT);
    }

    @Test
    void publicSignaturesShowOnlyLettucesClientsAndUri() {
        Set<String> foreign = PROJECT.that(resideInAnyPackage("io.leaderboard.redis")).stream()
                .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(member -> member.getAllInvolvedRawTypes().stream())
                .filter(not(resideInAnyPackage("", "java..", "io.leaderboard", "io.leaderboard.internal.spi", REDIS)))
                .map(JavaClass::getSimpleName)
                .collect(Collectors.toSet());

        assertThat(foreign).containsExactlyInAnyOrder("RedisClient", "RedisClusterClient", "RedisURI");
    }
}
