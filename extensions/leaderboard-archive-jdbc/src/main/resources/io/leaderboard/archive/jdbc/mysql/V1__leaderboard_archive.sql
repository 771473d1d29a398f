-- The leaderboard archive for MySQL and MariaDB, version 1.
-- Names and ids are UTF-8 bytes, so that no collation merges those that differ by case, accent or trailing space.

-- One row for each copy of a period. A copy with an empty checksum is a draft, whose entries may be incomplete.
CREATE TABLE IF NOT EXISTS leaderboard_periods (
  copy_id        BIGINT         NOT NULL PRIMARY KEY,
  board          VARBINARY(256) NOT NULL,
  partition_name VARBINARY(256) NOT NULL,
  view_name      VARBINARY(32)  NOT NULL,
  period_id      VARBINARY(256) NOT NULL,
  start_millis   BIGINT         NOT NULL,
  end_millis     BIGINT         NOT NULL,
  settings       VARCHAR(200)   NOT NULL,
  score_columns  INT            NOT NULL,
  decimals       INT            NOT NULL,
  row_count      BIGINT         NOT NULL,
  total          BIGINT         NOT NULL,
  checksum       VARCHAR(64)    NOT NULL,
  KEY leaderboard_periods_series (board, partition_name, view_name, start_millis),
  KEY leaderboard_periods_end (board, end_millis)
) ENGINE = InnoDB;

-- A score is its column divided by 10 to the power of the period's decimals.
CREATE TABLE IF NOT EXISTS leaderboard_entries (
  copy_id        BIGINT         NOT NULL,
  ordinal        BIGINT         NOT NULL,
  member_rank    BIGINT         NOT NULL,
  member_id      VARBINARY(256) NOT NULL,
  achieved_nanos BIGINT         NOT NULL,
  score1         BIGINT         NOT NULL,
  score2         BIGINT,
  score3         BIGINT,
  score4         BIGINT,
  score5         BIGINT,
  PRIMARY KEY (copy_id, ordinal),
  KEY leaderboard_entries_member (copy_id, member_id)
) ENGINE = InnoDB;
