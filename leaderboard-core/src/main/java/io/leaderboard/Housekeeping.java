package io.leaderboard;

/**
 * A board's upkeep: closing periods and running their handlers, moving windows on, refilling an exact top, archiving, purging what is past its retention,
 * dropping idle partitions, clearing up after builds, and pruning event ids.
 *
 * <p>It runs by itself unless {@link LeaderboardBuilder#manualHousekeeping()} is set. Every instance may run it at any
 * time: leases keep them apart, and what one leaves half done the next completes.
 */
public interface Housekeeping {
    /**
     * Does what is due on the board and all its partitions, on the calling thread. What another instance is working on is
     * left to it.
     *
     * @throws LeaderboardException after doing all the rest, if a handler or a step failed; the next run tries again
     */
    default void run() {
        run(0, 1);
    }

    /**
     * As {@link #run()}, for one worker's share. The board and each partition belong to one worker, by name.
     *
     * @param workerIndex from 0 to {@code workerCount − 1}
     */
    void run(int workerIndex, int workerCount);

    /**
     * Gives up on a handler that no instance has any more. Until then the store remembers its name, and purges nothing
     * that it has not handled.
     */
    void forgetHandler(String name);

    /**
     * Gives up on a Kafka consumer group that no longer feeds the board. Until then, housekeeping closes and purges
     * nothing that the group's unread records could still change. A group that still runs records itself again.
     */
    void forgetConsumerGroup(String group);

    /**
     * Gives up on archiving, once no instance is built with tiers any more. Until then the store remembers that the board
     * has them, and an instance without frees no period that ends. On an instance that has only some of the tiers, it gives up the
     * others, so that erasures no longer wait for them.
     */
    void forgetArchives();

    /**
     * Accepts that the store has lost data of the board or of any of its partitions. Call it when you have repaired what
     * you can. Pages then no longer carry {@link Degradation#DATA_LOST}, and handlers and archives get the periods that
     * were held back. Shards whose calls fail with {@link StoreException.Reason#DAMAGED} because they are lost start again
     * empty, without their members and bans.
     */
    void forgetLostShards();
}
