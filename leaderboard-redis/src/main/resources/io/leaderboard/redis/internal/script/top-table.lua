-- Fragment: opens a table that keeps only its best members in order, and checks that its keys agree. `ranks` holds
-- every member ahead of the read edge, and none from the write edge on. The two differ only during a refill. An edge is
-- a position, or '' if there is none. The state's field 'o:<table>' holds the sizes of `ranks` and `sample`, the two
-- edges, and the cursor of a refill.
-- Needs: Board, Has, STATE, call, checkSize, damaged, inspect, openMetadata
--#include exact
--#include metadata --#if METADATA
local ORDER_RECORD = '>I4I4Hc0Hc0'

-- Compares as numbers, because Lua's < on strings follows the locale.
local function isAhead(position, edge)
  if edge == '' then
    return true
  end
  for at = 1, Board.KEY_BYTES, 8 do
    local high, low = struct.unpack('>I4I4', position, at)
    local edgeHigh, edgeLow = struct.unpack('>I4I4', edge, at)
    if high ~= edgeHigh or low ~= edgeLow then
      return high < edgeHigh or (high == edgeHigh and low < edgeLow)
    end
  end
  for at = Board.KEY_BYTES + 1, #edge do
    local own, other = string.byte(position, at) or -1, string.byte(edge, at)
    if own ~= other then
      return own < other
    end
  end
  return false
end

local keyAt = 2

-- Takes the table's keys from KEYS[keyAt] on. `t` has the state's `field` for the table's size,
-- and the size that is `recorded` there.
local function openTable(t) --#inline
  local at = keyAt
  t.ranks, t.index, t.sample, t.orderField = KEYS[at], KEYS[at + 1], KEYS[at + 2], 'o' .. string.sub(t.field, 2)
  t.size, t.record = inspect('HLEN', t.index), call('HGET', STATE, t.orderField)
  if t.record then
    local rest
    t.ordered, t.sampled, t.readEdge, t.writeEdge, rest = struct.unpack(ORDER_RECORD, t.record)
    t.cursor = string.sub(t.record, rest)
  else
    -- The table is new, or from before the board had an exact top.
    t.ordered, t.sampled, t.readEdge, t.writeEdge, t.cursor = t.size, 0, '', '', ''
  end
  if t.size ~= tonumber(t.recorded or 0) then
    damaged(t.recorded and t.index or STATE, 'is missing or does not match ' .. (t.recorded and STATE or t.index))
  end
  checkSize('ZCARD', t.ranks, t.ordered, t.index)
  checkSize('ZCARD', t.sample, t.sampled, t.index)
  openMetadata(t, KEYS[at + 3]) --#if METADATA
  keyAt = at + (Has.METADATA and 4 or 3)
end
