-- Runs one step of moving the edge of an exact top down. A refill lifts the write edge, and scans the index for members
-- ahead of it while trimming moves it up again. When the scan ends, the read edge follows. A closed table is not trimmed.
-- KEYS: state; the table's keys
-- ARGV: owner, table's name, '', view, the table's order, the least and the most members to keep in order
-- Reply: 1 if more remains
-- Needs: STATE, advance, call, inspect, isAhead, isOurs, keyOf, openTable, scanKey, storeOrder, trimOrder
--#include top-edge
--#include index-scan
--#include feed
local FIELD, FLOOR_FIELD = 't:' .. ARGV[2], 'f:' .. ARGV[4]
local TABLE_ORDER, LEAST, MOST = tonumber(ARGV[5]), tonumber(ARGV[6]), tonumber(ARGV[7])
local ARGUMENTS_AT_ONCE = 1000

local owner, version, recorded, floor = unpack(inspect('HMGET', STATE, 'owner', 'version', FIELD, FLOOR_FIELD))
if not isOurs(owner) then
  return { 0 }
end
local t = { field = FIELD, recorded = recorded }
openTable(t)
local closed = floor and TABLE_ORDER < tonumber(floor)
-- Writes trim a table a step at a time. One whose limit has just been lowered needs many steps.
if not closed and t.ordered > 2 * MOST then
  trimOrder(t, MOST)
  storeOrder(t)
  return { 1 }
end
if t.cursor == '' then
  if t.readEdge == '' or (not closed and t.ordered >= LEAST) then
    return { 0 }
  end
  t.writeEdge = ''
end

local found
found, t.cursor = scanKey('HSCAN', t.index, t.cursor)
local added, a = {}, 0
for i = 1, #found, 2 do
  local position = keyOf(found[i + 1]) .. found[i]
  if isAhead(position, t.writeEdge) then
    added[a + 1], added[a + 2], a = '0', position, a + 2
  end
end
for from = 1, a, ARGUMENTS_AT_ONCE do
  t.ordered = t.ordered + call('ZADD', t.ranks, unpack(added, from, math.min(a, from + ARGUMENTS_AT_ONCE - 1)))
end
trimOrder(t, closed and 0 or MOST)
if t.cursor == '' then
  t.readEdge = t.writeEdge
  advance(version, '', {})
end
storeOrder(t)
return { (t.cursor ~= '' or (closed and t.readEdge ~= '')) and 1 or 0 }
