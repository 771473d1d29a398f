-- Fragment: opens a table that keeps only its best members in order, and checks that its keys agree. `ranks` holds
-- every member ahead of the read edge, and none from the write edge on. The two differ only during a refill. An edge is
-- a position, or '' if there is none. The state's field 'o:<table>' holds the sizes of `ranks` and `sample`, the two
-- edges, and the cursor of a refill.
-- Needs: KEY_BYTES, STATE, call, checkMetadata, damaged, inspect, sampled
local ORDER_RECORD = '>I4I4Hc0Hc0'

-- Compares as numbers, because Lua's < on strings follows the locale.
local function isAhead(position, edge)
  if edge == '' then
    return true
  end
  for at = 1, KEY_BYTES, 8 do
    local high, low = struct.unpack('>I4I4', position, at)
    local edgeHigh, edgeLow = struct.unpack('>I4I4', edge, at)
    if high ~= edgeHigh or low ~= edgeLow then
      return high < edgeHigh or (high == edgeHigh and low < edgeLow)
    end
  end
  for at = KEY_BYTES + 1, #edge do
    local own, other = string.byte(position, at) or -1, string.byte(edge, at)
    if own ~= other then
      return own < other
    end
  end
  return false
end

-- Takes the keys from KEYS[at] on. `recorded` is the size that the state has for the table in `field`.
local function openTable(at, field, recorded, _, _, withMetadata)
  local t = { ranks = KEYS[at], index = KEYS[at + 1], sample = KEYS[at + 2], behind = 0, field = field,
    ordered = 0, sampled = 0, readEdge = '', writeEdge = '', cursor = '', orderField = 'o' .. string.sub(field, 2),
    metadata = withMetadata and KEYS[at + 3] }
  t.size, t.record = inspect('HLEN', t.index), call('HGET', STATE, t.orderField)
  if t.record then
    local rest
    t.ordered, t.sampled, t.readEdge, t.writeEdge, rest = struct.unpack(ORDER_RECORD, t.record)
    t.cursor = string.sub(t.record, rest)
  else
    -- The table is new, or from before the board had an exact top.
    t.ordered = t.size
  end
  if t.size ~= tonumber(recorded or 0) then
    damaged(recorded and t.index or STATE, 'is missing or does not match ' .. (recorded and STATE or t.index))
  elseif inspect('ZCARD', t.ranks) ~= t.ordered then
    damaged(t.ranks, 'is missing or does not match ' .. t.index)
  elseif inspect('ZCARD', t.sample) ~= t.sampled then
    damaged(t.sample, 'is missing or does not match ' .. t.index)
  elseif t.metadata then
    checkMetadata(t)
  end
  t.ahead = t.readEdge == t.writeEdge and t.ordered or call('ZLEXCOUNT', t.ranks, '-', '(' .. t.readEdge)
  return t, at + (t.metadata and 4 or 3)
end
