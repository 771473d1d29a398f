-- The leaderboard archive for MySQL and MariaDB, version 2. Only boards that keep metadata need it.

-- One row for each entry that has metadata, as UTF-8 bytes.
CREATE TABLE IF NOT EXISTS leaderboard_metadata (
  copy_id  BIGINT          NOT NULL,
  ordinal  BIGINT          NOT NULL,
  metadata VARBINARY(2048) NOT NULL,
  PRIMARY KEY (copy_id, ordinal)
) ENGINE = InnoDB;
