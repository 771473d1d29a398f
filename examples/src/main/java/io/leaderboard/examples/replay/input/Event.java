package io.leaderboard.examples.replay.input;

import io.leaderboard.Submission;

/** A submission, and the line of the file on which its row starts. */
public record Event(long line, Submission submission) {}
