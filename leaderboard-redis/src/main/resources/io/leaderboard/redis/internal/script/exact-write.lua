-- Fragment: how EXACT combines and stores. A member's state is its index value, or false.
-- Needs: AFTER_ALL_TIMES, KEY_BYTES, SCORE_BYTES, ZERO, call, keyOf, move, whole
local VALUE_BYTES = KEY_BYTES
local WORD = 4294967296
local readWords, pack, sub = struct.unpack, struct.pack, string.sub

-- Compares keys as numbers, because Lua's < on strings follows the locale. The result is negative if a ranks first.
local function compare(a, aAt, b, bAt, bytes)
  for offset = 0, bytes - 1, 8 do
    local aHigh, aLow = readWords('>I4I4', a, aAt + offset)
    local bHigh, bLow = readWords('>I4I4', b, bAt + offset)
    if aHigh ~= bHigh then
      return aHigh - bHigh
    elseif aLow ~= bLow then
      return aLow - bLow
    end
  end
  return 0
end

-- Adds (sign 1) or subtracts (sign -1) the score at values[at]. Returns the columns, or nil on overflow.
local function addColumns(key, values, at, sign)
  local columns = ''
  for offset = 0, SCORE_BYTES - 1, 8 do
    local high, low = readWords('>I4I4', key, 1 + offset)
    local addHigh, addLow = readWords('>I4I4', values, at + offset)
    local zeroHigh, zeroLow = readWords('>I4I4', ZERO, 1 + offset)
    high, low = high + sign * (addHigh - zeroHigh), low + sign * (addLow - zeroLow)
    if low < 0 then
      high, low = high - 1, low + WORD
    elseif low >= WORD then
      high, low = high + 1, low - WORD
    end
    if high < 0 or high >= WORD then
      return nil
    end
    columns = columns .. pack('>I4I4', high, low)
  end
  return columns
end

local function place(values, at)
  return sub(values, at, at + KEY_BYTES - 1)
end

local function placeZeros(values, at)
  return place(values, at) .. 'z'
end

local function isBetter(values, at, current)
  return compare(values, at, current, 1, KEY_BYTES) < 0
end

local function hasSameScore(values, at, current)
  return compare(values, at, current, 1, SCORE_BYTES) == 0
end

-- `add` adds two scores, and is `addColumns` by default.
local function sum(current, values, at, add)
  local fresh = not current or #current > KEY_BYTES
  if hasSameScore(values, at, ZERO) then
    return fresh and (not current or isBetter(values, at, current)) and placeZeros(values, at) or current
  elseif fresh then
    return place(values, at)
  end
  local columns = (add or addColumns)(current, values, at, 1)
  if columns and compare(values, at + SCORE_BYTES, current, 1 + SCORE_BYTES, 8) < 0 then
    return columns .. sub(current, 1 + SCORE_BYTES)
  end
  return columns and columns .. sub(values, at + SCORE_BYTES, at + KEY_BYTES - 1)
end

local function differs(a, b)
  return not a or keyOf(a) ~= keyOf(b)
end

-- A state in a reply always has the length of a key.
local describe = keyOf

local function loadStates(t, ids)
  return call('HMGET', t.index, unpack(ids))
end

local function storeStates(t, ids, before, after)
  local added, indexed, removed, forgotten = {}, {}, {}, {}
  local a, n, r = 0, 0, 0
  for i = 1, #ids do
    local id = ids[i]
    local old, new = before[id], after[id]
    if not new then
      forgotten[#forgotten + 1] = id
    else
      indexed[n + 1], indexed[n + 2], n = id, new, n + 2
    end
    old, new = old and keyOf(old), new and keyOf(new)
    if new and new ~= old then
      added[a + 1], added[a + 2], a = '0', new .. id, a + 2
    end
    if old and new ~= old then
      removed[r + 1], r = old .. id, r + 1
    end
  end
  move(t, added, removed)
  if n > 0 then call('HSET', t.index, unpack(indexed)) end
  if forgotten[1] then call('HDEL', t.index, unpack(forgotten)) end
end

-- Removes the last `count` members and returns their states.
local function trim(t, count)
  local members = call('ZRANGE', t.ranks, whole(-count), '-1')
  local ids = {}
  for i = 1, #members do
    ids[i] = sub(members[i], KEY_BYTES + 1)
  end
  call('ZREM', t.ranks, unpack(members))
  call('HDEL', t.index, unpack(ids))
  if t.metadata then call('HDEL', t.metadata, unpack(ids)) end
  return members
end

local function levelEntry(level)
  return '0', level
end

local function isLevelUsed(t, level)
  return call('ZLEXCOUNT', t.ranks, '[' .. level, '(' .. level .. AFTER_ALL_TIMES) > 0
end
