package io.leaderboard.bench.ratios;

/** A bound that a row should keep. */
record Goal(Bound bound, double value) {
    enum Bound {
        AT_LEAST("≥"),
        AT_MOST("≤"),
        UNDER("<");

        final String sign;

        Bound(String sign) {
            this.sign = sign;
        }
    }

    static Goal atLeast(double value) {
        return new Goal(Bound.AT_LEAST, value);
    }

    static Goal atMost(double value) {
        return new Goal(Bound.AT_MOST, value);
    }

    static Goal under(double value) {
        return new Goal(Bound.UNDER, value);
    }

    boolean isMetBy(double figure) {
        return switch (bound) {
            case AT_LEAST -> figure >= value;
            case AT_MOST -> figure <= value;
            case UNDER -> figure < value;
        };
    }

    /** Returns how many times better than the goal a figure is. */
    double margin(double figure) {
        return bound == Bound.AT_LEAST ? figure / value : value / figure;
    }
}
