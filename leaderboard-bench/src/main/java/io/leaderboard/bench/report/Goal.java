package io.leaderboard.bench.report;

/** A bound that a row should keep. */
public record Goal(Bound bound, double value) {
    public enum Bound {
        AT_LEAST("≥"),
        AT_MOST("≤"),
        UNDER("<");

        public final String sign;

        Bound(String sign) {
            this.sign = sign;
        }
    }

    public static Goal atLeast(double value) {
        return new Goal(Bound.AT_LEAST, value);
    }

    public static Goal atMost(double value) {
        return new Goal(Bound.AT_MOST, value);
    }

    public static Goal under(double value) {
        return new Goal(Bound.UNDER, value);
    }

    public boolean isMetBy(double figure) {
        return switch (bound) {
            case AT_LEAST -> figure >= value;
            case AT_MOST -> figure <= value;
            case UNDER -> figure < value;
        };
    }

    /** Returns how many times better than the goal a figure is. */
    public double margin(double figure) {
        return bound == Bound.AT_LEAST ? figure / value : value / figure;
    }
}
