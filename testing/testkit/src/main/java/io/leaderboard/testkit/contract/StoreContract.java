package io.leaderboard.testkit.contract;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.ScoreEncoding;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The whole contract, once for each encoding. Extend it and implement {@link #newStore()}. */
@ParameterizedClass
@EnumSource(ScoreEncoding.class)
@Timeout(180)
public abstract class StoreContract {
    @Parameter
    ScoreEncoding encoding = ScoreEncoding.EXACT;

    /** Returns a store that holds no board. Each test asks for one and closes it. */
    protected abstract LeaderboardStore newStore();

    /** Returns what the tests use in place of a board that was just built on this store, such as a wrapper around it. */
    protected Leaderboard decorate(Leaderboard board, LeaderboardStore store) {
        return board;
    }

    /** Returns by how many operations each death in a long piece of work comes after the last. With 1, it is cut at every step. */
    protected int crashStride() {
        return 1;
    }

    /** Returns true to save time: the models then get fewer seeds, and only they run with {@code PACKED}. */
    protected boolean isSample() {
        return false;
    }

    /** Returns false if the decorated boards have every member in order, even with an exact top. */
    protected boolean showsEdges() {
        return true;
    }

    /** Returns how many members the boards for deep pages have. */
    protected int deepBoardSize() {
        return 3_000;
    }

    /** Checks the store's own invariants after each test, while its boards still exist. */
    protected void checkStoredData() {}

    /** Checks that nothing is left after each test, once all its boards have been deleted. */
    protected void checkNothingIsLeft() {}

    @Nested
    class AggregationTests extends AggregationContract {
        AggregationTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class TieTests extends TieContract {
        TieTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class RangeTests extends RangeContract {
        RangeTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class BatchTests extends BatchContract {
        BatchTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class EventIdTests extends EventIdContract {
        EventIdTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class ModerationTests extends ModerationContract {
        ModerationTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class SizeCapTests extends SizeCapContract {
        SizeCapTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class ExactTopTests extends ExactTopContract {
        ExactTopTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class MetadataTests extends MetadataContract {
        MetadataTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class AttemptTests extends AttemptContract {
        AttemptTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class TotalsTests extends TotalsContract {
        TotalsTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class DecayTests extends DecayContract {
        DecayTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class GameModelTests extends GameModelContract {
        GameModelTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class CorrectionTests extends CorrectionContract {
        CorrectionTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class SubmissionLogTests extends SubmissionLogContract {
        SubmissionLogTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class RevocationTests extends RevocationContract {
        RevocationTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class RevocationModelTests extends RevocationModelContract {
        RevocationModelTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class RankedWriteTests extends RankedWriteContract {
        RankedWriteTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class SuspensionTests extends SuspensionContract {
        SuspensionTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class ErasureTests extends ErasureContract {
        ErasureTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class ReshardTests extends ReshardContract {
        ReshardTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class ChangeTests extends ChangeContract {
        ChangeTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class PagingTests extends PagingContract {
        PagingTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class ArgumentTests extends ArgumentContract {
        ArgumentTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class LifecycleTests extends LifecycleContract {
        LifecycleTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class AsyncTests extends AsyncContract {
        AsyncTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class ListenerTests extends ListenerContract {
        ListenerTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class ConcurrencyTests extends ConcurrencyContract {
        ConcurrencyTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class FormulaTests extends FormulaContract {
        FormulaTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class ModelTests extends ModelContract {
        ModelTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class DeepPageTests extends DeepPageContract {
        DeepPageTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class CopyTests extends CopyContract {
        CopyTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class TransferTests extends TransferContract {
        TransferTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class BackupTests extends BackupContract {
        BackupTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class PeriodTests extends PeriodContract {
        PeriodTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class WindowTests extends WindowContract {
        WindowTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class PartitionTests extends PartitionContract {
        PartitionTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class RewardTests extends RewardContract {
        RewardTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class ClosingTests extends ClosingContract {
        ClosingTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class RetentionTests extends RetentionContract {
        RetentionTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class ReplaceTests extends ReplaceContract {
        ReplaceTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class TimeModelTests extends TimeModelContract {
        TimeModelTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class CrashTests extends CrashContract {
        CrashTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class ClosedCopyTests extends ClosedCopyContract {
        ClosedCopyTests() {
            super(StoreContract.this);
        }
    }

    @Nested
    class CallbackTests extends CallbackContract {
        CallbackTests() {
            super(StoreContract.this);
        }
    }
}
