-- Fragment: how EXACT is read. A position is a sorted-set member.
-- Needs: AFTER_ALL_TIMES, Board, call, damaged, estimateAhead, isAhead, keyOf, levelOf, whole
--#include top-read --#if TOP
local function countAhead(t, position, orEqual)
  local bound = (orEqual and '[' or '(') .. position
--#if TOP
  if not isAhead(position, t.readEdge) then
    return estimateAhead(t, bound)
  end
--#end
  return call('ZLEXCOUNT', t.ranks, '-', bound)
end

-- Returns the member's index and its entry in the form of `range`, or false.
local function findMember(t, id)
  local stored = call('HGET', t.index, id)
  if not stored then
    return false
  end
  local position = keyOf(stored) .. id
--#if TOP
  if not isAhead(position, t.readEdge) then
    return estimateAhead(t, '(' .. position), { position }
  end
--#end
  local index = call('ZRANK', t.ranks, position)
  if not index then
    damaged(t.ranks, 'does not match ' .. t.index)
  end
  return index, { position }
end

-- Returns the index of the first entry that has this many distinct scores ahead of it.
local function findScore(t, better)
  local level = call('ZRANGE', t.scores, whole(better), whole(better))[1]
  return level and countAhead(t, level, false) or t.size
end

local function range(t, first, last)
  return call('ZRANGE', t.ranks, whole(first), whole(last))
end

-- Returns how many members (on a dense board, scores) beat the first entry, and how many members beat or tie it.
local function countTies(t, entries)
  local level = levelOf(entries[1])
  local better = t.scores and call('ZLEXCOUNT', t.scores, '-', '(' .. level)
    or countAhead(t, level .. '\0\0\0\0\0\0\0\0', false)
  return better, countAhead(t, level .. AFTER_ALL_TIMES, false)
end

local function idsOf(entries)
  local ids = {}
  for i = 1, #entries do
    ids[i] = string.sub(entries[i], Board.KEY_BYTES + 1)
  end
  return ids
end
