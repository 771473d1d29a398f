package io.leaderboard.bench.ratios;

/** How long contenders run. In a round, each contender of a fork has one turn. */
record Schedule(int turnMillis, int warmUpRounds, int rounds) {
    static final Schedule QUICK = new Schedule(400, 3, 3);
    static final Schedule FULL = new Schedule(600, 6, 7);

    private static final int SMALL_FORK = 5;

    /** Gives a small fork more rounds, since it has nearly as much client code to compile as a large one. */
    int warmUpTurns(Group group, int contenders) {
        int turns = warmUpRounds * (group == Group.HITS ? 2 : Math.max(contenders, SMALL_FORK));
        return (turns + contenders - 1) / contenders * contenders;
    }
}
