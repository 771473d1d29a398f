-- Scans one step of the members of a table.
-- ARGV: those of `reading`, cursor
-- Reply: that of `reading`, the next cursor, a list of ids and states in turn, and on a board with metadata a list of that
-- Needs: Has, readMetadata, reply, scanKey, t
--#include reading
--#include index-scan
local found, cursor = scanKey(Has.EXACT and 'HSCAN' or 'ZSCAN', t.index or t.ranks, ARGV[4])
reply[#reply + 1], reply[#reply + 2] = cursor, found
--#if METADATA
local ids = {}
for i = 1, #found / 2 do
  ids[i] = found[2 * i - 1]
end
reply[#reply + 1] = readMetadata(t, ids, #ids)
--#end
return reply
