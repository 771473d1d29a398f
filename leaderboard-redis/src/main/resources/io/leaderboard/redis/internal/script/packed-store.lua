-- Fragment: how a PACKED table's states are loaded and stored.
-- Needs: SPAN, call, whole
local function loadStates(t) --#inline
  local states = call('ZMSCORE', t.ranks, unpack(t.ids))
  for m = 1, #states do
    states[m] = states[m] and tonumber(states[m])
  end
  t.before = states
end

local function storeStates(t) --#inline
  local MAX_LONG, ids, before, after, added, a, removed = 9e18, t.ids, t.before, t.after, {}, 0, {}
  for m = 1, #ids do
    local old, new = before[m], after[m]
    if new and new ~= old then
      -- A composite is a whole number, and formatting it as an integer is much faster than formatting it as a double.
      added[a + 1], added[a + 2], a = new < MAX_LONG and new > -MAX_LONG and string.format('%d', new) or new, ids[m], a + 2
    elseif new ~= old then
      removed[#removed + 1] = ids[m]
    end
  end
  if a > 0 then t.size = t.size + call('ZADD', t.ranks, unpack(added)) end
  if removed[1] then t.size = t.size - call('ZREM', t.ranks, unpack(removed)) end
end

-- Removes the last `count` members and returns their states.
local function trim(t, count)
  local popped = call('ZPOPMIN', t.ranks, whole(count))
  local states, ids = {}, {}
  for i = 1, #popped / 2 do
    ids[i], states[i] = popped[2 * i - 1], tonumber(popped[2 * i])
  end
  call('HDEL', t.metadata, unpack(ids)) --#if METADATA
  t.trimmedIds = ids
  return states
end

local function levelEntry(level)
  return level, whole(level)
end

local function isLevelUsed(t, level)
  return call('ZCOUNT', t.ranks, level * SPAN, (level + 1) * SPAN) > 0
end
