package io.leaderboard.redis;

import io.leaderboard.LoggedSubmission;
import io.leaderboard.RankEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What writers and readers were told, and the check of it. A member's writes add 1, 4, 16 and so on, so each base-4 digit
 * of its score says how often one write was counted.
 */
final class WriteHistory {
    private static final int MEMBERS_AT_ONCE = 16;

    /** As many as fit a PACKED score. */
    static final int WRITES_PER_MEMBER = 19;

    private static final long REPEATS = 0xAAAA_AAAA_AAAA_AAAAL;

    record Write(String member, long amount) {}

    /**
     * The check's result.
     *
     * @param lost acknowledged writes that the board does not have
     * @param unseen reads that missed a write acknowledged before they began, as they do after a loss
     */
    record Verdict(long acknowledged, long refused, long unknown, long lost, long unseen, List<String> violations) {}

    /** Each field holds the amounts of some of a member's writes. */
    private static final class Account {
        final AtomicLong issued = new AtomicLong();
        final AtomicLong acknowledged = new AtomicLong();
        final AtomicLong unknown = new AtomicLong();
        final AtomicLong seen = new AtomicLong();
    }

    private final AtomicInteger writes = new AtomicInteger();
    private final AtomicLong unseen = new AtomicLong();
    private final Map<String, Account> accounts = new ConcurrentHashMap<>();
    private final Queue<String> violations = new ConcurrentLinkedQueue<>();

    Write next() {
        int number = writes.getAndIncrement();
        Write write = new Write(memberOf(number), 1L << (2 * (number / MEMBERS_AT_ONCE % WRITES_PER_MEMBER)));
        add(account(write.member).issued, write.amount);
        return write;
    }

    /** Returns the member of a write that was issued this many writes ago. */
    String recentMember(int ago) {
        return memberOf(Math.max(0, writes.get() - ago));
    }

    void acknowledged(Write write, long scoreAfter) {
        add(account(write.member).acknowledged, write.amount);
        saw(write.member, scoreAfter);
        if ((scoreAfter & (3 * write.amount)) == 0) {
            violation("the result of " + write + " does not hold it: " + scoreAfter);
        }
    }

    void mayHaveApplied(Write write) {
        add(account(write.member).unknown, write.amount);
    }

    boolean isUnknown(Write write) {
        return (account(write.member).unknown.get() & write.amount) != 0;
    }

    /** Returns what a read that begins now must show of a member. */
    long promised(String member) {
        return account(member).acknowledged.get();
    }

    void read(String member, long promised, long score) {
        saw(member, score);
        if ((promised & ~counted(score)) != 0) {
            unseen.incrementAndGet();
        }
    }

    /** Checks that a page is in order, by score and then by time, with rising ranks and no member twice. */
    void page(List<RankEntry> entries) {
        if (entries.stream().map(RankEntry::member).distinct().count() != entries.size()) {
            violation("a page repeats a member: " + entries);
        }
        for (int i = 0; i < entries.size(); i++) {
            RankEntry entry = entries.get(i);
            saw(entry.member(), entry.score().longValue());
            checkMetadata(entry);
            if (i > 0 && !isAhead(entries.get(i - 1), entry)) {
                violation("a page is out of order: " + entries.get(i - 1) + " before " + entry);
            }
        }
    }

    /** Checks a final entry of a board that keeps each write's amount as metadata, and has an attempt for each write. */
    void game(RankEntry entry, int attemptsLeft) {
        checkMetadata(entry);
        if (entry.metadata().isEmpty()
                || WRITES_PER_MEMBER - attemptsLeft
                        != Long.bitCount(entry.score().longValue())) {
            violation(entry + " has " + attemptsLeft + " attempts left and the metadata " + entry.metadata());
        }
    }

    /** Checks that a member's log has exactly the writes of its final score. */
    void log(String member, long score, List<LoggedSubmission> log) {
        if (log.stream().mapToLong(entry -> entry.values().get(0).longValue()).sum() != score) {
            violation(member + " has " + score + " and the log " + log);
        }
    }

    private void checkMetadata(RankEntry entry) {
        if (entry.metadata()
                .filter(amount -> (entry.score().longValue() & Long.parseLong(amount)) == 0)
                .isPresent()) {
            violation(entry + " has the metadata of a write that its score lacks: " + entry.metadata());
        }
    }

    void violation(String what) {
        violations.add(what);
    }

    /** Holds the history against the final scores. A write that is neither acknowledged nor unknown was refused. */
    Verdict check(Map<String, Long> scores) {
        scores.forEach(this::saw);
        List<String> found = new ArrayList<>(violations);
        long acknowledged = 0;
        long unknown = 0;
        long lost = 0;
        for (Map.Entry<String, Account> each : accounts.entrySet()) {
            Account account = each.getValue();
            long sure = account.acknowledged.get();
            long seen = account.seen.get();
            if ((seen & REPEATS) != 0) {
                found.add("counted twice: the writes " + Long.toString((seen & REPEATS) >>> 1, 4) + " of "
                        + each.getKey());
            }
            long impossible = counted(seen) & ~(sure | account.unknown.get());
            if (impossible != 0) {
                found.add(((impossible & ~account.issued.get()) != 0 ? "never sent" : "surely not applied")
                        + ", yet counted: the writes " + Long.toString(impossible, 4) + " of " + each.getKey());
            }
            acknowledged += Long.bitCount(sure);
            unknown += Long.bitCount(account.unknown.get() & ~sure);
            lost += Long.bitCount(sure & ~counted(scores.getOrDefault(each.getKey(), 0L)));
        }
        return new Verdict(acknowledged, writes.get() - acknowledged - unknown, unknown, lost, unseen.get(), found);
    }

    private static boolean isAhead(RankEntry first, RankEntry second) {
        long lead = first.score().longValue() - second.score().longValue();
        return first.rank() < second.rank()
                && (lead > 0 || (lead == 0 && !first.achievedAt().isAfter(second.achievedAt())));
    }

    /** Returns the amounts of the writes that a score counts at least once. */
    private static long counted(long score) {
        return (score | (score >>> 1)) & ~REPEATS;
    }

    private void saw(String member, long score) {
        add(account(member).seen, score);
    }

    private static void add(AtomicLong amounts, long more) {
        amounts.accumulateAndGet(more, (some, others) -> some | others);
    }

    private Account account(String member) {
        return accounts.computeIfAbsent(member, ignored -> new Account());
    }

    private static String memberOf(int number) {
        return "m" + (number / (MEMBERS_AT_ONCE * WRITES_PER_MEMBER) * MEMBERS_AT_ONCE + number % MEMBERS_AT_ONCE);
    }
}
