-- Fragment: how EXACT adds a batch to a table of one column. Numbers are split into 32-bit halves to fit in doubles.
-- Needs: KEY_BYTES, ZERO, call, ids, move, sampled

-- Returns each write's earlier state and the arguments to store, or false for a case that it leaves to `write`.
local function planSums(t, ids, values)
  local read, pack, WORD = struct.unpack, struct.pack, 4294967296
  local zeroHigh, zeroLow = read('>I4I4', ZERO)
  local edgeHigh, edgeLow = WORD, 0
  if t.sample and t.writeEdge ~= '' then
    edgeHigh, edgeLow = read('>I4I4', t.writeEdge)
  end
  local previous = call('HMGET', t.index, unpack(ids))
  -- A member's slot in `indexed` is negated once the member is in `moving`, which has each slot and the earlier state.
  local slots, indexed, moving, size, m, joined = {}, {}, {}, 0, 0, 0
  for i = 1, #ids do
    local id = ids[i]
    local known, current, slot = slots[id], previous[i], size + 2
    if known then
      slot = math.abs(known)
      current = indexed[slot]
      previous[i] = current
    else
      size, indexed[slot - 1] = slot, id
    end
    local high, low, timeHigh, timeLow = read('>I4I4I4I4', values, 16 * i - 15)
    local inSet = sampled[id]
    if not current then
      joined = joined + 1
    elseif #current > KEY_BYTES then
      return false
    else
      local oldHigh, oldLow, oldTimeHigh, oldTimeLow = read('>I4I4I4I4', current)
      high, low = high + oldHigh - zeroHigh, low + oldLow - zeroLow
      if low < 0 then
        high, low = high - 1, low + WORD
      elseif low >= WORD then
        high, low = high + 1, low - WORD
      end
      if high < 0 or high >= WORD then
        return false
      elseif oldTimeHigh > timeHigh or (oldTimeHigh == timeHigh and oldTimeLow > timeLow) then
        timeHigh, timeLow = oldTimeHigh, oldTimeLow
      end
      inSet = inSet or (oldHigh - edgeHigh) * WORD + oldLow <= edgeLow
    end
    indexed[slot] = pack('>I4I4I4I4', high, low, timeHigh, timeLow)
    if known ~= -slot then
      if inSet or (high - edgeHigh) * WORD + low <= edgeLow then
        moving[m + 1], moving[m + 2], m, slot = slot, current, m + 2, -slot
      end
      slots[id] = slot
    end
  end
  return { previous = previous, joined = joined, indexed = indexed, moving = moving }
end

local function describeAll(states, count)
  return table.concat(states, '', 1, count)
end

local function storeSums(t, plan)
  local indexed, moving, added, removed, a, r = plan.indexed, plan.moving, {}, {}, 0, 0
  for m = 1, #moving, 2 do
    local slot, old = moving[m], moving[m + 1]
    local id, new = indexed[slot - 1], indexed[slot]
    added[a + 1], added[a + 2], a = '0', new .. id, a + 2
    -- Writes that cancel out can leave a member at its old position. Removing that position would lose the member.
    if old and old ~= new then
      removed[r + 1], r = old .. id, r + 1
    end
  end
  move(t, added, removed)
  call('HSET', t.index, unpack(indexed))
end
