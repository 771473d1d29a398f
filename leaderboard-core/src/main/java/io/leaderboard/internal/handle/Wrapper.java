package io.leaderboard.internal.handle;

/** A board that can show the library's modules the handle that does its work. */
public interface Wrapper {
    BoardHandle handle();
}
