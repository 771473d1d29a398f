-- One step through the keys of a server.
-- KEYS: any of the store's keys, which picks the node and is not touched
-- ARGV: cursor, pattern
-- Reply: the next cursor or '0', and a list of keys
-- Needs: scanReply
--#include index-scan
return scanReply('SCAN', false, ARGV[1], '1000', ARGV[2])
