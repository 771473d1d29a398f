-- The leaderboard archive for ClickHouse, version 1.

-- A copy of a period gets a row for each change, and its latest row counts: read this table with FINAL.
-- The stages are 0 draft, 1 published, 2 withdrawn, 3 deleted. Only at stage 1 are a copy's entries complete.
CREATE TABLE IF NOT EXISTS leaderboard_periods (
  copy_id        Int64,
  board          String,
  partition_name String,
  view_name      String,
  period_id      String,
  start_millis   Int64,
  end_millis     Int64,
  settings       String,
  score_columns  Int32,
  decimals       Int32,
  row_count      Int64,
  total          Int64,
  checksum       String,
  stage          UInt8
) ENGINE = ReplacingMergeTree(stage)
ORDER BY (board, partition_name, view_name, start_millis, copy_id);

-- A score is its column divided by 10 to the power of the period's decimals.
-- The month, such as 202501, is that of the period's start in UTC.
CREATE TABLE IF NOT EXISTS leaderboard_entries (
  start_month    UInt32,
  copy_id        Int64,
  ordinal        Int64,
  member_rank    Int64,
  member_id      String,
  achieved_nanos Int64,
  score1         Int64,
  score2         Int64,
  score3         Int64,
  score4         Int64,
  score5         Int64
) ENGINE = MergeTree()
PARTITION BY start_month
ORDER BY (copy_id, ordinal);
