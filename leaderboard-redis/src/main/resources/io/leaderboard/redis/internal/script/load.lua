-- Writes rows into a ranking of a new shard.
-- KEYS: those of `loading`; the table's keys
-- ARGV: those of `loading`, the most members to keep in order or 0, how many of the ids are sampled, the ids with those
--       first, the rows
-- Needs: Has, PART, flush, flushWindow, listed, loadMembers, loadWindow, openTable, writeRow
--#include loading
--#include rows
local BEFORE_ALL_STEPS, IDS_AT = -2 ^ 40, 8
local ROWS_AT = (IDS_AT + #ARGV + 1) / 2
local t = { field = 't:' .. PART, recorded = listed, oldest = BEFORE_ALL_STEPS, limit = Has.TOP and tonumber(ARGV[6]),
  sampledIds = tonumber(ARGV[7]) }
keyAt = 4
openTable(t)
loadMembers(t, { unpack(ARGV, IDS_AT, ROWS_AT - 1) })
loadWindow(t) --#if WINDOW
for m = 1, #t.ids do
  writeRow(t, m, ARGV[ROWS_AT + m - 1])
end
if t.changed then
  flush(t)
end
flushWindow(t) --#if WINDOW
return { 1 }
