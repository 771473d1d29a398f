package io.leaderboard.apicheck;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Writes a declaration as text that names every type in it. */
final class Signatures {
    private static final List<Modifier> VISIBLE = List.of(
            Modifier.PROTECTED, Modifier.ABSTRACT, Modifier.DEFAULT, Modifier.STATIC, Modifier.FINAL, Modifier.SEALED);

    private Signatures() {}

    /** A supertype has a line of its own, so that gaining one is an addition. */
    static List<String> of(Element element) {
        if (element instanceof TypeElement type) {
            List<String> lines = new ArrayList<>();
            lines.add(type + ": " + type.getKind().name().toLowerCase(Locale.ROOT) + generics(type) + " "
                    + modifiers(type));
            Stream.concat(Stream.of(type.getSuperclass()), type.getInterfaces().stream())
                    .filter(parent -> parent.getKind() != TypeKind.NONE)
                    .map(Signatures::name)
                    .filter(parent -> !parent.equals("Object"))
                    .forEach(parent -> lines.add(type + ": is " + parent));
            return lines.stream().map(String::strip).toList();
        }
        String member = element instanceof ExecutableElement method ? method(method) : field((VariableElement) element);
        return List.of(element.getEnclosingElement() + ": " + modifiers(element) + member);
    }

    private static String method(ExecutableElement method) {
        String parameters = method.getParameters().stream()
                .map(parameter -> name(parameter.asType()))
                .collect(joining(", ", "(", ")"));
        if (method.isVarArgs()) {
            parameters = parameters.replaceFirst("\\[](\\??\\))$", "...$1");
        }
        return (method.getKind() == ElementKind.CONSTRUCTOR
                        ? "new" + generics(method) + parameters
                        : method.getSimpleName() + generics(method) + parameters + " -> "
                                + name(method.getReturnType()))
                + method.getThrownTypes().stream()
                        .map(thrown -> " throws " + name(thrown))
                        .collect(joining());
    }

    private static String field(VariableElement field) {
        return field.getSimpleName()
                + (field.getKind() == ElementKind.ENUM_CONSTANT ? "" : " -> " + name(field.asType()))
                + (field.getConstantValue() == null ? "" : " = " + field.getConstantValue());
    }

    private static String modifiers(Element element) {
        return VISIBLE.stream()
                .filter(modifier -> element.getModifiers().contains(modifier))
                .filter(modifier -> element.getKind() != ElementKind.ENUM_CONSTANT)
                .filter(modifier ->
                        modifier != Modifier.ABSTRACT || !element.getKind().isInterface())
                .map(modifier -> modifier + " ")
                .collect(joining());
    }

    private static String generics(Parameterizable element) {
        return element.getTypeParameters().isEmpty()
                ? ""
                : element.getTypeParameters().stream()
                        .map(parameter -> parameter + " extends "
                                + parameter.getBounds().stream()
                                        .map(Signatures::name)
                                        .collect(joining(" & ")))
                        .collect(joining(", ", "<", ">"));
    }

    private static String name(TypeMirror type) {
        if (type.getKind() == TypeKind.ERROR) {
            throw new IllegalStateException(type + " is in a public signature but not on this module's class path");
        }
        String plain;
        if (type instanceof DeclaredType declared) {
            plain = declared.asElement()
                    + (declared.getTypeArguments().isEmpty()
                            ? ""
                            : declared.getTypeArguments().stream()
                                    .map(Signatures::name)
                                    .collect(joining(", ", "<", ">")));
        } else {
            plain = type instanceof ArrayType array ? name(array.getComponentType()) + "[]" : type.toString();
        }
        boolean nullable = type.getAnnotationMirrors().stream()
                .anyMatch(mark -> mark.toString().endsWith(".Nullable"));
        return plain.replaceAll("java\\.lang\\.(?=[A-Z])", "") + (nullable ? "?" : "");
    }
}
