-- Writes rows into a ranking of a new shard.
-- KEYS: those of `loading`; the table's keys
-- ARGV: see `load-ids`
-- Needs: COUNT, IDS_AT, OPTIONS, PART, STATE, TABLE_LIST, call, flush, flushWindow, ids, listed, loadMembers
-- Needs: loadWindow, openTable, planFlush, whole, writeRow
local BEFORE_ALL_STEPS = -2 ^ 40
local t = openTable(4, 't:' .. PART, listed, string.find(OPTIONS, 'dense'), string.find(OPTIONS, 'window') and BEFORE_ALL_STEPS,
  string.find(OPTIONS, 'metadata'))
loadMembers(t, ids)
loadWindow(t, ids)
for i = 1, COUNT do
  writeRow(t, ids[i], ARGV[IDS_AT + COUNT + i - 1])
end
if planFlush(t, 0) then
  call('HSET', STATE, t.field, whole(t.size))
  call('SADD', TABLE_LIST, PART)
  flush(t)
end
if t.steps then
  flushWindow(t)
end
return { 1 }
