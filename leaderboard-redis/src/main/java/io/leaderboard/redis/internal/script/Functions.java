package io.leaderboard.redis.internal.script;

import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rids a script of functions, because Lua makes each of them again on every call. A local function at the top level is left out if
 * nothing after it has its name. One that is marked {@code --#inline} is first written out where it is called. It must return nothing,
 * or be one expression of arguments that can be evaluated again. No local of a caller may hide a name that it uses.
 */
final class Functions {
    private static final Pattern FUNCTION =
            Pattern.compile("(?ms)^local function (\\w+)\\(([^)]*)\\)( --#inline)?\n(.*?)^end\n");
    private static final Pattern EXPRESSION = Pattern.compile("  return (.*)\n");
    private static final String NAME_BEGINS = "(?<![\\w.'])";

    private Functions() {}

    static String reduce(String source) {
        List<MatchResult> functions = FUNCTION.matcher(source).results().toList();
        String script = source;
        for (int i = functions.size() - 1; i >= 0; i--) {
            MatchResult function = functions.get(i);
            String rest = script.substring(function.end());
            rest = function.group(3) == null
                    ? rest
                    : inline(function.group(1), function.group(2), function.group(4), rest);
            boolean isUsed = Pattern.compile(NAME_BEGINS + function.group(1) + "\\b(?! =[^=])")
                    .matcher(rest)
                    .find();
            script = script.substring(0, isUsed ? function.end() : function.start()) + rest;
        }
        return script;
    }

    /** An expression's call stays as it is if an argument has brackets or quotes. */
    private static String inline(String name, String parameters, String body, String code) {
        Matcher expression = EXPRESSION.matcher(body);
        if (!expression.matches()) {
            return replace(
                    "(?m)^ *" + name + "\\((.*)\\)$",
                    code,
                    call -> (parameters.isEmpty() ? "do\n" : "do local " + parameters + " = " + call.group(1) + "\n")
                            + body + "end");
        }
        List<String> names = List.of(parameters.split(", ", -1));
        return replace(NAME_BEGINS + name + "\\(([^()']+)\\)", code, call -> {
            String[] arguments = call.group(1).split(", ", -1);
            return replace(
                    NAME_BEGINS + "(" + String.join("|", names) + ")\\b", "(" + expression.group(1) + ")", used -> {
                        String argument = arguments[names.indexOf(used.group())];
                        return argument.contains(" ") ? "(" + argument + ")" : argument;
                    });
        });
    }

    static String replace(String pattern, String text, Function<MatchResult, String> replacement) {
        return Pattern.compile(pattern)
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(replacement.apply(found)));
    }
}
