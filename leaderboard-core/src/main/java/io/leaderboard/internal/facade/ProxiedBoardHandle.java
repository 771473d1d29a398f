package io.leaderboard.internal.facade;

import io.leaderboard.Erasure;
import io.leaderboard.Leaderboard;
import io.leaderboard.Progress;
import io.leaderboard.RankedResult;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.engine.Decorator;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A decorated board that the user gave as a proxy. Its blocking writes go through the proxy, which may check or log them. */
final class ProxiedBoardHandle extends BoardHandle {
    private final Leaderboard proxy;

    ProxiedBoardHandle(Leaderboard proxy, Decorator decorator) {
        super(behind(proxy).shardSet, decorator);
        this.proxy = proxy;
    }

    @Override
    public SubmitResult submit(Submission submission) {
        return reported(submission, () -> proxy.submit(submission), Function.identity());
    }

    @Override
    public RankedResult submitAndRank(Submission submission) {
        return reported(submission, () -> proxy.submitAndRank(submission), RankedResult::result);
    }

    @Override
    public List<SubmitResult> submitAll(Collection<Submission> submissions) {
        try {
            List<SubmitResult> results = proxy.submitAll(submissions);
            results.forEach(writes::report);
            writes.whenShown(results).join();
            return results;
        } catch (RuntimeException e) {
            submissions.forEach(submission -> writes.report(submission, null));
            throw e;
        }
    }

    @Override
    public SubmitResult set(Submission submission) {
        return reported(submission, () -> proxy.set(submission), Function.identity());
    }

    @Override
    public boolean remove(String member) {
        return writes.call(Decorator.Change.REMOVAL, () -> proxy.remove(member));
    }

    @Override
    public boolean revoke(String member, String id) {
        return writes.call(Decorator.Change.REMOVAL, () -> proxy.revoke(member, id));
    }

    @Override
    public boolean ban(String member) {
        return writes.call(Decorator.Change.BAN, () -> proxy.ban(member));
    }

    @Override
    public boolean unban(String member) {
        return proxy.unban(member);
    }

    @Override
    public boolean suspend(String member) {
        return writes.call(Decorator.Change.SUSPENSION, () -> proxy.suspend(member));
    }

    @Override
    public boolean reinstate(String member) {
        return writes.call(Decorator.Change.SUSPENSION, () -> proxy.reinstate(member));
    }

    @Override
    public Erasure erase(Collection<String> members, Consumer<Progress> progress) {
        return erased(() -> proxy.erase(members, progress));
    }

    @Override
    public void delete() {
        writes.run(Decorator.Change.DELETION, proxy::delete);
    }

    @Override
    public void replaceWith(Stream<Submission> submissions) {
        writes.run(Decorator.Change.REPLACEMENT, () -> proxy.replaceWith(submissions));
    }

    @Override
    public Leaderboard partition(String name) {
        return decorate(proxy.partition(name), any -> present -> decorator.inherited());
    }

    private <T> T reported(Submission submission, Supplier<T> write, Function<T, SubmitResult> resultOf) {
        SubmitResult result = null;
        try {
            T answer = write.get();
            result = resultOf.apply(answer);
            writes.whenShown(submission, result).join();
            return answer;
        } finally {
            writes.report(submission, result);
        }
    }
}
