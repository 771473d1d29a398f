-- Fragment: how PACKED combines and stores. A member's state is its composite, or false. A value is two doubles: the
-- term and the epoch milliseconds.
-- Needs: MAX_TERM, SPAN, call, floor, levelOf, whole
local VALUE_BYTES = 16
local readDoubles = struct.unpack

local function place(values, at)
  local term, millis = readDoubles('>dd', values, at)
  return term * SPAN + (SPAN - millis)
end

local placeZeros = place

local function isBetter(values, at, current)
  return place(values, at) > current
end

local function hasSameScore(values, at, current)
  return readDoubles('>d', values, at) == levelOf(current)
end

local function sum(current, values, at)
  local term, millis = readDoubles('>dd', values, at)
  if not current then
    return term * SPAN + (SPAN - millis)
  elseif term == 0 then
    return current
  end
  local old = floor(current / SPAN)
  local total = old + term
  if total > MAX_TERM or total < -MAX_TERM then
    return nil
  end
  -- The times are compared as composites. The stored time is rounded, so decoding it on each write would make it drift.
  local late = old * SPAN + (SPAN - millis) > current
  return total * SPAN + (late and current - old * SPAN or SPAN - millis)
end

local function differs(a, b)
  return a ~= b
end

local function describe(composite)
  return struct.pack('>d', composite)
end

local function loadStates(t, ids)
  local states = call('ZMSCORE', t.ranks, unpack(ids))
  for i = 1, #states do
    states[i] = states[i] and tonumber(states[i])
  end
  return states
end

local function storeStates(t, ids, _, after)
  local added, removed, a = {}, {}, 0
  for i = 1, #ids do
    local id = ids[i]
    if after[id] then
      added[a + 1], added[a + 2], a = after[id], id, a + 2
    else
      removed[#removed + 1] = id
    end
  end
  if a > 0 then call('ZADD', t.ranks, unpack(added)) end
  if removed[1] then call('ZREM', t.ranks, unpack(removed)) end
end

-- Removes the last `count` members and returns their states.
local function trim(t, count)
  local popped = call('ZPOPMIN', t.ranks, whole(count))
  local states, ids = {}, {}
  for i = 1, #popped / 2 do
    ids[i], states[i] = popped[2 * i - 1], tonumber(popped[2 * i])
  end
  if t.metadata then call('HDEL', t.metadata, unpack(ids)) end
  return states
end

local function levelEntry(level)
  return level, whole(level)
end

local function isLevelUsed(t, level)
  return call('ZCOUNT', t.ranks, level * SPAN, (level + 1) * SPAN) > 0
end
