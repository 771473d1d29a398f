package io.leaderboard.examples.season;

import static java.util.Objects.requireNonNull;

import io.leaderboard.Housekeeping;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardException;
import java.time.Duration;
import org.quartz.DisallowConcurrentExecution;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobDataMap;
import org.quartz.JobExecutionContext;
import org.quartz.JobExecutionException;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.SimpleScheduleBuilder;
import org.quartz.TriggerBuilder;

/** One worker's share of a board's housekeeping, as a Quartz job. */
@DisallowConcurrentExecution
public final class HousekeepingJob implements Job {
    /** Schedules one job for each worker. The board goes into the scheduler's context, as job data must be serializable. */
    static void schedule(Scheduler scheduler, Leaderboard board, int workers, Duration interval)
            throws SchedulerException {
        scheduler.getContext().put(board.name(), board.housekeeping());
        for (int worker = 0; worker < workers; worker++) {
            scheduler.scheduleJob(
                    JobBuilder.newJob(HousekeepingJob.class)
                            .withIdentity("housekeeping-" + worker, board.name())
                            .usingJobData("worker", worker)
                            .usingJobData("workers", workers)
                            .build(),
                    TriggerBuilder.newTrigger()
                            .withSchedule(SimpleScheduleBuilder.simpleSchedule()
                                    .withIntervalInMilliseconds(interval.toMillis())
                                    .repeatForever())
                            .build());
        }
    }

    @Override
    public void execute(JobExecutionContext context) throws JobExecutionException {
        JobDataMap data = context.getMergedJobDataMap();
        try {
            Housekeeping housekeeping = (Housekeeping) requireNonNull(context.getScheduler()
                    .getContext()
                    .get(context.getJobDetail().getKey().getGroup()));
            housekeeping.run(data.getInt("worker"), data.getInt("workers"));
        } catch (SchedulerException | LeaderboardException e) {
            throw new JobExecutionException(e);
        }
    }
}
