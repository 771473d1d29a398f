package io.leaderboard.cache;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CACHE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.leaderboard.cache");

    @Test
    void theCacheKnowsCoreButNotRedis() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.leaderboard.redis..", "io.lettuce..")
                .check(CACHE);
    }

    @Test
    void thePublicTypesAreFewAndShowNoLibrary() {
        List<JavaClass> open = CACHE.stream()
                .filter(type -> type.getPackageName().equals("io.leaderboard.cache")
                        && type.isTopLevelClass()
                        && type.getModifiers().contains(JavaModifier.PUBLIC))
                .toList();

        assertThat(open)
                .extracting(JavaClass::getSimpleName)
                .containsExactlyInAnyOrder(
                        "BoardMirror",
                        "BoardMirrorBuilder",
                        "MirrorStats",
                        "SnapshotCache",
                        "SnapshotCacheBuilder",
                        "CacheStats",
                        "DetailsSource",
                        "FriendSource",
                        "StoredFriends");
        assertThat(open.stream()
                        .flatMap(type -> type.getMembers().stream())
                        .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                        .flatMap(member -> member.getAllInvolvedRawTypes().stream())
                        .map(JavaClass::getPackageName))
                .allMatch(name -> name.matches("java\\..*|io\\.leaderboard(\\.cache)?"));
    }
}
