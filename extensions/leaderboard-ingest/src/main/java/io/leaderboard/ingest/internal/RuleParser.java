package io.leaderboard.ingest.internal;

import io.leaderboard.ingest.Rule;
import io.leaderboard.ingest.internal.Term.Head;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads rules: {@code board[attribute] as name for actor = TYPE * 2 - OTHER}, or {@code ignore TYPE, OTHER}, one to a line. */
public final class RuleParser {
    private static final String MINUS = "-−";
    private static final int MAX_TYPES = 20_000;
    private static final int MAX_ATTRIBUTES = 8;

    private final Set<String> boards;
    private final Map<String, List<Rule>> byType = new HashMap<>();
    private final Set<Map.Entry<Head, String>> seen = new HashSet<>();
    private final Map<Partitioning.Kind, Partitioning> partitionings;
    private int types;

    private RuleParser(Set<String> boards, RuleBook earlier) {
        this.boards = boards;
        partitionings = new HashMap<>(earlier.partitionings());
    }

    /** Returns the earlier rules together with those of the text. */
    public static RuleBook parse(String text, Set<String> boards, RuleBook earlier) {
        RuleParser parser = new RuleParser(boards, earlier);
        List<String> lines = text.replaceFirst("^\uFEFF", "").lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            try {
                parser.read(new RuleLine(lines.get(i)));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("line " + (i + 1) + ": " + e.getMessage(), e);
            }
        }
        if (parser.byType.isEmpty()) {
            throw new IllegalArgumentException("there are no rules in it");
        }
        return earlier.plus(new RuleBook(parser.byType, parser.partitionings));
    }

    private void read(RuleLine line) {
        if (line.takesWord("ignore")) {
            readIgnored(line);
        } else if (!line.hasEnded()) {
            readTerms(readHead(line), line);
        }
    }

    private void readIgnored(RuleLine line) {
        do {
            String type = nextType(line);
            if (!byType.computeIfAbsent(type, ignored -> List.of()).isEmpty()) {
                throw bothWays(type);
            }
        } while (line.takes(","));
        if (!line.hasEnded()) {
            throw line.expected("a comma");
        }
    }

    private Head readHead(RuleLine line) {
        String board = line.name("a board's name");
        if (!boards.contains(board)) {
            throw new IllegalArgumentException("the pipeline has no board '" + board + "', only " + boards);
        }
        Partitioning partitioning = line.takes("[") ? readPartitioning(board, line) : null;
        boolean forActor = line.takesWord("for");
        if (forActor && !line.takesWord("actor")) {
            throw line.expected("'actor'");
        }
        if (!line.takes("=")) {
            throw line.expected("'='");
        }
        return new Head(board, partitioning, forActor);
    }

    private Partitioning readPartitioning(String board, RuleLine line) {
        List<String> attributes = new ArrayList<>();
        do {
            if (attributes.size() == MAX_ATTRIBUTES) {
                throw new IllegalArgumentException("a partition may have at most " + MAX_ATTRIBUTES + " attributes");
            }
            attributes.add(line.name("an attribute's name"));
        } while (line.takes(","));
        if (!line.takes("]")) {
            throw line.expected("']' or a comma");
        }
        String name = line.takesWord("as") ? line.name("a name for the partitions") : null;
        Partitioning partitioning = new Partitioning(new Partitioning.Kind(board, name), List.copyOf(attributes));
        Partitioning other = partitionings.putIfAbsent(partitioning.kind(), partitioning);
        if (other != null && !other.equals(partitioning)) {
            throw new IllegalArgumentException(partitioning + " and " + other
                    + " would share a partition whenever their values are equal; give this rule a name of its own, like "
                    + board + attributes + " as NAME");
        }
        return partitioning;
    }

    private void readTerms(Head head, RuleLine line) {
        readTerm(head, line.takes(MINUS), line);
        while (!line.hasEnded()) {
            boolean negative = line.takes(MINUS);
            if (!negative && !line.takes("+")) {
                throw line.expected("'*', '+' or '-'");
            }
            readTerm(head, negative, line);
        }
    }

    private void readTerm(Head head, boolean negative, RuleLine line) {
        String type = nextType(line);
        BigDecimal factor = line.takes("*×") ? line.number() : BigDecimal.ONE;
        List<Rule> rules = byType.get(type);
        if (rules != null && rules.isEmpty()) {
            throw bothWays(type);
        }
        if (!seen.add(Map.entry(head, type))) {
            throw new IllegalArgumentException(type + " scores on '" + head.board() + "' in this way already");
        }
        byType.computeIfAbsent(type, ignored -> new ArrayList<>())
                .add(new Term(head, negative ? factor.negate() : factor));
    }

    /** A file's size is no bound for the heap: a megabyte of short types takes dozens. */
    private String nextType(RuleLine line) {
        if (++types > MAX_TYPES) {
            throw new IllegalArgumentException("rules may name a type at most " + MAX_TYPES + " times in all");
        }
        return line.type();
    }

    private static IllegalArgumentException bothWays(String type) {
        return new IllegalArgumentException(type + " is both scored and ignored");
    }
}
