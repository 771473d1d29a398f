-- Fragment: moves members of an exact top. Only those ahead of the write edge touch its sorted set. The first
-- `t.sampledIds` of the ids are those in the sample.
-- Needs: WORD, call, differs, isAhead, keyOf, storeOrder, trimOrder
--#include top-edge

local function put(key, position, adds)
  return adds and call('ZADD', key, '0', position) or -call('ZREM', key, position)
end

-- Adds or removes the positions of those `states` that differ from the `others`.
local function putAll(t, states, others, adds)
  local edge, sampledIds, read, edgeHigh, edgeLow = t.writeEdge, t.sampledIds, struct.unpack, WORD, 0
  if edge ~= '' then
    edgeHigh, edgeLow = read('>I4I4', edge)
  end
  for m = 1, #states do
    local state = states[m]
    if state then
      -- The first column rules out nearly all members, before a position has to be made.
      local high, low = read('>I4I4', state)
      if (high < edgeHigh or (high == edgeHigh and low <= edgeLow) or m <= sampledIds) and differs(others[m], state) then
        local position = keyOf(state) .. t.ids[m]
        t.ordered = t.ordered + (isAhead(position, edge) and put(t.ranks, position, adds) or 0)
        t.sampled = t.sampled + (m <= sampledIds and put(t.sample, position, adds) or 0)
      end
    end
  end
end

-- It adds before it removes, because an emptied key cannot be written again while its slot migrates. The table's size
-- must be the new one already.
local function move(t) --#inline
  putAll(t, t.after, t.before, true)
  putAll(t, t.before, t.after, false)
  trimOrder(t, t.limit)
  storeOrder(t)
end
