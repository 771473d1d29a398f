-- The leaderboard archive for PostgreSQL, version 2. Only boards that keep metadata need it.

-- One row for each entry that has metadata, as UTF-8 bytes.
CREATE TABLE IF NOT EXISTS leaderboard_metadata (
  copy_id  BIGINT          NOT NULL,
  ordinal  BIGINT          NOT NULL,
  metadata BYTEA           NOT NULL,
  PRIMARY KEY (copy_id, ordinal)
);
