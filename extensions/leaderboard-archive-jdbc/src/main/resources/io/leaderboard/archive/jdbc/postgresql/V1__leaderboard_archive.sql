-- The leaderboard archive for PostgreSQL, version 1.
-- Names and ids are UTF-8 bytes, since text cannot hold every character. Read them with convert_from(member_id, 'UTF8').

-- One row for each copy of a period. A copy with an empty checksum is a draft, whose entries may be incomplete.
CREATE TABLE IF NOT EXISTS leaderboard_periods (
  copy_id        BIGINT         NOT NULL PRIMARY KEY,
  board          BYTEA          NOT NULL,
  partition_name BYTEA          NOT NULL,
  view_name      BYTEA          NOT NULL,
  period_id      BYTEA          NOT NULL,
  start_millis   BIGINT         NOT NULL,
  end_millis     BIGINT         NOT NULL,
  settings       VARCHAR(200)   NOT NULL,
  score_columns  INT            NOT NULL,
  decimals       INT            NOT NULL,
  row_count      BIGINT         NOT NULL,
  total          BIGINT         NOT NULL,
  checksum       VARCHAR(64)    NOT NULL
);

-- A score is its column divided by 10 to the power of the period's decimals.
CREATE TABLE IF NOT EXISTS leaderboard_entries (
  copy_id        BIGINT         NOT NULL,
  ordinal        BIGINT         NOT NULL,
  member_rank    BIGINT         NOT NULL,
  member_id      BYTEA          NOT NULL,
  achieved_nanos BIGINT         NOT NULL,
  score1         BIGINT         NOT NULL,
  score2         BIGINT,
  score3         BIGINT,
  score4         BIGINT,
  score5         BIGINT,
  PRIMARY KEY (copy_id, ordinal)
);

CREATE INDEX IF NOT EXISTS leaderboard_periods_series ON leaderboard_periods (board, partition_name, view_name, start_millis);
CREATE INDEX IF NOT EXISTS leaderboard_periods_end ON leaderboard_periods (board, end_millis);
CREATE INDEX IF NOT EXISTS leaderboard_entries_member ON leaderboard_entries (copy_id, member_id);
