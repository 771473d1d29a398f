-- Fragment: how an EXACT table's states are loaded and stored.
-- Needs: AFTER_ALL_TIMES, Board, call, move, whole
--#include top-move --#if TOP
--#include exact-move --#if not TOP
local function loadStates(t) --#inline
  t.before = call('HMGET', t.index, unpack(t.ids))
end

local function storeStates(t) --#inline
  local ids, before, after, indexed, n, size, anyGone = t.ids, t.before, t.after, { '', '' }, 0, t.size, false
  for m = 1, #ids do
    local old, new = before[m], after[m]
    if new ~= old then
      if new then
        indexed[n + 1], indexed[n + 2], n, size = ids[m], new, n + 2, old and size or size + 1
      else
        anyGone, size = true, size - 1
      end
    end
  end
  t.size = size
  move(t)
  if n > 0 then
    call('HSET', t.index, unpack(indexed))
  end
  for m = 1, anyGone and #ids or 0 do
    if before[m] and not after[m] then
      call('HDEL', t.index, ids[m])
    end
  end
end

-- Removes the last `count` members and returns their states.
local function trim(t, count)
  local members = call('ZRANGE', t.ranks, whole(-count), '-1')
  local ids = {}
  for i = 1, #members do
    ids[i] = string.sub(members[i], Board.KEY_BYTES + 1)
  end
  call('ZREM', t.ranks, unpack(members))
  call('HDEL', t.index, unpack(ids))
  call('HDEL', t.metadata, unpack(ids)) --#if METADATA
  t.trimmedIds = ids
  return members
end

local function levelEntry(level)
  return '0', level
end

local function isLevelUsed(t, level)
  return call('ZLEXCOUNT', t.ranks, '[' .. level, '(' .. level .. AFTER_ALL_TIMES) > 0
end
