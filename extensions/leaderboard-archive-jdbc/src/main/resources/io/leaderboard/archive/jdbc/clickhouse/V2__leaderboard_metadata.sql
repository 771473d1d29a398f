-- The leaderboard archive for ClickHouse, version 2. Only boards that keep metadata need it.

-- One row for each entry that has metadata.
CREATE TABLE IF NOT EXISTS leaderboard_metadata (
  start_month UInt32,
  copy_id     Int64,
  ordinal     Int64,
  metadata    String
) ENGINE = MergeTree()
PARTITION BY start_month
ORDER BY (copy_id, ordinal);
