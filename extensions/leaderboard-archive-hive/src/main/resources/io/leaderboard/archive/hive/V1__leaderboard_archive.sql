-- The leaderboard archive for Hive, version 1. MSCK REPAIR TABLE leaderboard_entries adds new periods to the table.
-- A score is its column divided by 10 to the power of decimals.
CREATE EXTERNAL TABLE IF NOT EXISTS leaderboard_entries (
  board          STRING,
  partition_name STRING,
  period_id      STRING,
  decimals       INT,
  ordinal        BIGINT,
  member_rank    BIGINT,
  member_id      STRING,
  achieved_nanos BIGINT,
  score1         BIGINT,
  score2         BIGINT,
  score3         BIGINT,
  score4         BIGINT,
  score5         BIGINT
)
PARTITIONED BY (board_key STRING, partition_key STRING, view_name STRING, period_start STRING)
STORED AS PARQUET
LOCATION '${hivevar:location}'
