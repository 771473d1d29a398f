package io.leaderboard.apicheck;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * What a folder of sources offers outside its {@code internal} packages, as the compiler sees it.
 *
 * @param lines the signature of each type and member
 * @param undocumented the packages, types and members without Javadoc
 */
record PublicApi(SortedSet<String> lines, SortedSet<String> packages, SortedSet<String> undocumented) {
    /** The one way from a store to the library's own modules. Its Javadoc says that it is not API. */
    private static final String BACK_DOOR = "backend() -> io.leaderboard.internal.spi.Backend";

    static PublicApi of(Path sources) throws IOException {
        PublicApi api = new PublicApi(new TreeSet<>(), new TreeSet<>(), new TreeSet<>());
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8);
                Stream<Path> tree = Files.walk(sources)) {
            List<Path> open = tree.filter(file -> isInOpenPackage(sources.relativize(file)))
                    .toList();
            // Bodies are never compiled, so a missing optional dependency does not matter. Signatures report their own.
            JavacTask task = (JavacTask) compiler.getTask(
                    null, files, ignored -> {}, List.of("-proc:none"), null, files.getJavaFileObjectsFromPaths(open));
            for (String name : typeNames(task.parse())) {
                api.add(task.getElements().getTypeElement(name), task.getElements(), Trees.instance(task));
            }
        }
        return api;
    }

    private static boolean isInOpenPackage(Path file) {
        String name = "/" + file.toString().replace('\\', '/');
        return name.endsWith(".java") && !name.contains("/internal/") && !name.equals("/module-info.java");
    }

    private static List<String> typeNames(Iterable<? extends CompilationUnitTree> units) {
        List<String> names = new ArrayList<>();
        units.forEach(unit -> unit.getTypeDecls().forEach(declaration -> {
            if (declaration instanceof ClassTree type) {
                names.add(unit.getPackageName() + "." + type.getSimpleName());
            }
        }));
        return names;
    }

    private void add(Element element, Elements elements, Trees trees) {
        boolean visible = element.getModifiers().contains(Modifier.PUBLIC)
                || element.getModifiers().contains(Modifier.PROTECTED);
        if (!visible || element.getKind() == ElementKind.RECORD_COMPONENT) {
            return;
        }
        List<String> own = Signatures.of(element);
        if (own.get(0).endsWith(BACK_DOOR)) {
            return;
        }
        lines.addAll(own);
        if (!isDocumented(element, elements, trees)) {
            undocumented.add(own.get(0));
        }
        if (element instanceof TypeElement type) {
            Element home = elements.getPackageOf(type);
            packages.add(home.toString());
            if (elements.getDocComment(home) == null) {
                undocumented.add("package " + home);
            }
            type.getEnclosedElements().forEach(member -> add(member, elements, trees));
        }
    }

    private static boolean isDocumented(Element element, Elements elements, Trees trees) {
        String comment = elements.getDocComment(element);
        if (comment != null && !comment.isBlank()) {
            return !(element instanceof TypeElement type)
                    || type.getRecordComponents().stream()
                            .allMatch(component -> comment.contains("@param " + component.getSimpleName() + " "));
        }
        // A class's implicit constructor has a tree, and so counts as undocumented.
        boolean generated = trees.getTree(element) == null
                || (element.getEnclosingElement().getKind() == ElementKind.RECORD
                        && elements.getOrigin(element) == Elements.Origin.MANDATED);
        return generated || element.getAnnotation(Override.class) != null;
    }
}
