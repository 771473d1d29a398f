-- One step through a sorted set that the library does not own.
-- KEYS: the set
-- ARGV: cursor
-- Reply: the set's size, the next cursor or '', a list of members and scores, and 1 if this step was a first one
-- Needs: inspect, scanKey
--#include index-scan
local size = inspect('ZCARD', KEYS[1])
local found, cursor, first = scanKey('ZSCAN', KEYS[1], ARGV[1], '1000')
return { size, cursor, found, first and 1 or 0 }
