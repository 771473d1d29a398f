package io.leaderboard.bench.clients;

import java.util.List;

/** The work that is compared. Thread-safe. */
public interface Scoreboard {
    /** Adds points and returns the new score. */
    long add(String member, long points);

    /** Adds points to each member and returns the new scores. */
    List<Long> addAll(List<String> members, long points);

    /** Returns the standing of a ranked member. */
    Standing entry(String member);

    /** Returns the standings of ranked members, with all their requests in flight at once, as on a busy server. The library
     * also delivers a page with each. The peers get that page for free. */
    List<Standing> entriesWithPages(List<String> members);

    /** Returns a page, counted from 1. */
    List<Standing> page(int number, int size);

    /** Ranks distinct members among themselves. */
    List<Standing> among(List<String> members);
}
